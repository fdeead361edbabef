package local

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"chaperone/agent/model"
)

// contextSize is in tokens. Left alone, llama-server reserves memory for all that the model could read, and Ollama for
// too little.
const contextSize = "16384"

// ErrNoServer says that this copy of Chaperone came without an engine, and that none is installed.
var ErrNoServer = errors.New("this copy of Chaperone came without the engine that runs a model: install Ollama from ollama.com, and try again")

// An engine is a kind of program that serves a GGUF file.
type engine interface {
	// command gives what starts the server at a loopback address, and how a client reaches the model there.
	command(program, file, address string) (*exec.Cmd, model.Config)
	// readyPath answers 200 once load may be called.
	readyPath() string
	load(ctx context.Context, file, address string) error
}

// Find gives the path of an engine's program, or ErrNoServer. An installed llama-server comes first, since it may use
// the graphics card. Then comes the engine that Chaperone brings, and then an installed Ollama.
func Find() (string, error) {
	// A program started from the desktop does not get the shell's PATH.
	installed := []string{"", "/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin"}
	var brought []string
	if self, err := os.Executable(); err == nil {
		here := filepath.Dir(self)
		installed = append(installed, here)
		// These are the places of build/run and of the packages.
		brought = []string{filepath.Join(here, "../.cache/engine/bin"), filepath.Join(here, "../lib/chaperone/engine/bin")}
	}
	for _, kind := range []struct {
		name   string
		places []string
	}{{"llama-server", slices.Concat(installed, brought)}, {"ollama", slices.Concat(brought, installed)}} {
		for _, place := range kind.places {
			if program, err := exec.LookPath(filepath.Join(place, kind.name)); err == nil {
				return program, nil
			}
		}
	}
	return "", ErrNoServer
}

// Server is a running engine. It ends with this process, even if that is killed.
type Server struct {
	// Config has a port that is new at each start, so keep the file's path and not this.
	Config model.Config

	kill   func()
	exited chan struct{}
}

// Start serves a GGUF file on a free loopback port, and returns once the model is loaded. ctx bounds only that wait.
func Start(ctx context.Context, file string) (*Server, error) {
	if err := CheckFile(file); err != nil {
		return nil, err
	}
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	program, err := Find()
	if err != nil {
		return nil, err
	}
	address, err := freeAddress()
	if err != nil {
		return nil, fmt.Errorf("there is no free port for the model: %w", err)
	}
	var kind engine = llamaServer{}
	var folder string // Removing "" does nothing.
	if strings.HasPrefix(filepath.Base(program), "ollama") {
		if folder, err = os.MkdirTemp("", "chaperone-engine-"); err != nil {
			return nil, fmt.Errorf("cannot make a folder for the model's engine: %w", err)
		}
		kind = ollama{folder}
	}
	command, config := kind.command(program, file, address)
	output := &startLog{}
	command.Stdout, command.Stderr, command.WaitDelay = output, output, time.Second
	kill, err := startBound(command)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start %s (%w): install it again", program, err), os.RemoveAll(folder))
	}
	s := &Server{Config: config, kill: sync.OnceFunc(kill), exited: make(chan struct{})}
	go func() {
		_ = command.Wait() // ProcessState holds the outcome.
		s.kill()
		_ = os.RemoveAll(folder) // It holds a link and a few small files, and is among the temporary ones.
		close(s.exited)
	}()
	if s.await(ctx, "http://"+address+kind.readyPath()) {
		if err = kind.load(ctx, file, address); err == nil {
			return s, nil
		}
	}
	s.Stop()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err == nil {
		err = errors.New(output.cause(command.ProcessState.String()))
	}
	return nil, fmt.Errorf("%s could not load %q (%w): check that the file is a whole chat model, and that it fits in memory",
		filepath.Base(program), filepath.Base(file), err)
}

// await reports whether the address answered 200 before the server or ctx ended.
func (s *Server) await(ctx context.Context, address string) bool {
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return false
		case <-s.exited:
			return false
		case <-tick:
			if answers(ctx, address) {
				return true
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

func answers(ctx context.Context, address string) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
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

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return listener.Addr().String(), nil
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
