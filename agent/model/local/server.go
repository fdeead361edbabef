package local

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"chaperone/agent/model"
)

// contextSize is in tokens. Left alone, llama-server reserves memory for all that the model could read.
const contextSize = "16384"

// ErrNoServer says that llama.cpp is not installed.
var ErrNoServer = errors.New("llama.cpp's llama-server is not installed: " +
	"run build/run --with-llama, or install llama.cpp with Homebrew, winget or conda, or put llama-server on PATH")

// Find gives the path of llama-server, or ErrNoServer.
func Find() (string, error) {
	// A program started from the desktop does not get the shell's PATH.
	places := []string{"", "/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin"}
	if self, err := os.Executable(); err == nil {
		places = append(places, filepath.Dir(self), filepath.Join(self, "../../.cache/bin")) // The second is build/run's.
	}
	for _, place := range places {
		if program, err := exec.LookPath(filepath.Join(place, "llama-server")); err == nil {
			return program, nil
		}
	}
	return "", ErrNoServer
}

// Server is a running llama-server. It ends with this process, even if that is killed.
type Server struct {
	// Config has a port and a key that are new at each start, so keep the file's path and not this.
	// The key keeps web pages and other users of the computer away from the server.
	Config model.Config

	kill   func()
	exited chan struct{}
}

// Start serves a GGUF file on a free loopback port with tool calling on, and returns once the model is loaded.
// ctx bounds only that wait. llama-server's own LLAMA_ARG_* variables, such as LLAMA_ARG_THREADS, apply.
func Start(ctx context.Context, file string) (*Server, error) {
	if err := CheckFile(file); err != nil {
		return nil, err
	}
	program, err := Find()
	if err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, fmt.Errorf("there is no free port for the model: %w", err)
	}
	s := &Server{exited: make(chan struct{}), Config: model.Config{BaseURL: "http://127.0.0.1:" + port + "/v1",
		Key: rand.Text(), Model: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))}}
	command := exec.Command(program, "--model", file, "--host", "127.0.0.1", "--port", port, "--jinja", "--parallel", "1")
	// The person's own settings come later, and so win. Arguments would show the key to every user.
	command.Env = append(append([]string{"LLAMA_ARG_CTX_SIZE=" + contextSize, "LLAMA_ARG_CACHE_RAM=512"}, os.Environ()...), "LLAMA_API_KEY="+s.Config.Key)
	output := &startLog{}
	command.Stdout, command.Stderr, command.WaitDelay = output, output, time.Second
	kill, err := startBound(command)
	if err != nil {
		return nil, fmt.Errorf("cannot start %s (%w): install llama.cpp again", program, err)
	}
	s.kill = sync.OnceFunc(kill)
	go func() {
		_ = command.Wait() // ProcessState holds the outcome.
		s.kill()
		close(s.exited)
	}()
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			s.Stop()
			return nil, ctx.Err()
		case <-s.exited:
			return nil, fmt.Errorf("llama-server could not load %q (%s): check that the file is a whole chat model, that it fits in memory, and that llama.cpp is up to date",
				filepath.Base(file), output.cause(command.ProcessState.String()))
		case <-tick:
			if s.loaded(ctx) {
				return s, nil
			}
		}
	}
}

// Stop ends the server and waits until it has gone. It may be called again.
func (s *Server) Stop() {
	s.kill()
	<-s.exited
}

// Running is false once the server has stopped or crashed. Start it again then.
func (s *Server) Running() bool {
	select {
	case <-s.exited:
		return false
	default:
		return true
	}
}

func (s *Server) loaded(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(s.Config.BaseURL, "/v1")+"/health", nil)
	if err != nil {
		return false
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

// startLog keeps the start of the server's output, in memory only: later lines may quote a conversation.
// Read it only after the server has exited.
type startLog struct{ text []byte }

func (l *startLog) Write(p []byte) (int, error) {
	l.text = append(l.text, p[:min(len(p), 256<<10-len(l.text))]...)
	return len(p), nil
}

// cause gives the first line that tells of a fault, since those after it only pass the fault up.
func (l *startLog) cause(otherwise string) string {
	for line := range strings.Lines(string(l.text)) {
		if lower := strings.ToLower(line); strings.Contains(lower, "error") || strings.Contains(lower, "failed") {
			return fmt.Sprintf("%.300s", strings.TrimSpace(line))
		}
	}
	return otherwise
}
