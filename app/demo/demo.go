// Package demo serves two practice shops on loopback: Northpine, which marks its tools as the WebMCP
// specification intends, and Fellgate, which behaves like a hosted storefront and marks no purchase.
// They are sites like any other and know nothing of Chaperone. Their state is kept in memory.
package demo

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"
)

// Options says where the shops listen.
type Options struct {
	// Port is preferred for the main shop, and the next one for the second, so that rules and recordings
	// keep their origin. A shop whose port is taken gets a free one, as both do when Port is 0.
	Port int
}

// Shops are the two running shops.
type Shops struct {
	// Main and Second are the origins of Northpine and Fellgate, as "http://127.0.0.1:PORT".
	Main, Second         string
	MainShop, SecondShop *Shop

	servers [2]*http.Server
}

// Start serves both shops until Close.
func Start(o Options) (*Shops, error) {
	first, err := listen(o.Port)
	if err != nil {
		return nil, err
	}
	if o.Port != 0 {
		o.Port++
	}
	second, err := listen(o.Port)
	if err != nil {
		return nil, errors.Join(err, first.Close())
	}
	s := &Shops{Main: "http://" + first.Addr().String(), Second: "http://" + second.Addr().String()}
	s.MainShop, s.SecondShop = newShop(northpine(), s.Second), newShop(fellgate(), s.Main)
	s.servers = [2]*http.Server{serve(first, s.MainShop), serve(second, s.SecondShop)}
	return s, nil
}

// Close stops both shops at once. Their state can still be read.
func (s *Shops) Close() error {
	return errors.Join(s.servers[0].Close(), s.servers[1].Close())
}

func listen(port int) (net.Listener, error) {
	l, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
	if err != nil && port != 0 {
		return listen(0)
	}
	if err != nil {
		return nil, fmt.Errorf("the practice shop cannot listen on loopback: %w", err)
	}
	return l, nil
}

func serve(l net.Listener, h http.Handler) *http.Server {
	server := &http.Server{Handler: h, ReadHeaderTimeout: time.Minute}
	go server.Serve(l) //nolint:errcheck // Serve returns only when Close ends it.
	return server
}
