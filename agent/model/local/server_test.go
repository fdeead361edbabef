//go:build unix

package local_test

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"chaperone/agent/model"
	"chaperone/agent/model/local"
)

// TestMain lets the test binary play an engine, or a program that starts one, by the name it is called under.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "llama-server":
		playServer()
	case "ollama":
		playOllama()
	case "owner":
		server, err := local.Start(context.Background(), os.Args[1])
		if err != nil {
			panic(err)
		}
		fmt.Println(server.Config.BaseURL)
		_, _ = io.ReadAll(os.Stdin)
		server.Stop()
	default:
		m.Run()
	}
}

// playServer behaves as its model file says, and lists its own settings as its models.
func playServer() {
	file, host, port := flag.String("model", "", ""), flag.String("host", "", ""), flag.String("port", "", "")
	flag.Bool("jinja", false, "")
	flag.Int("parallel", 0, "")
	flag.Parse()
	content, _ := os.ReadFile(*file)
	if string(content) == "GGUF damaged" {
		fmt.Fprint(os.Stderr, "loading\nerror loading model: tensor data is not within the file bounds\nfailed to load model\n")
		os.Exit(1)
	}
	var polls atomic.Int32
	http.HandleFunc("/health", func(w http.ResponseWriter, _ *http.Request) {
		if string(content) == "GGUF endless" {
			_ = os.WriteFile(*file+".address", []byte("http://"+*host+":"+*port), 0o600)
		} else if polls.Add(1) > 2 {
			return
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	http.HandleFunc("/v1/models", func(w http.ResponseWriter, r *http.Request) {
		if polls.Load() <= 2 || r.Header.Get("Authorization") != "Bearer "+os.Getenv("LLAMA_API_KEY") {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprintf(w, `{"data":[{"id":%q}]}`, fmt.Sprint(os.Args[1:], " context ", os.Getenv("LLAMA_ARG_CTX_SIZE")))
	})
	http.HandleFunc("/v1/crash", func(http.ResponseWriter, *http.Request) { os.Exit(1) })
	panic(http.ListenAndServe(*host+":"+*port, nil))
}

// install puts the test binary first on PATH under a name.
func install(t *testing.T, name string) {
	self, err := os.Executable()
	folder := t.TempDir()
	if err = errors.Join(err, os.Symlink(self, filepath.Join(folder, name))); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
}

func start(t *testing.T) *local.Server {
	install(t, "llama-server")
	server, err := local.Start(t.Context(), modelFile(t, "GGUF"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Stop)
	return server
}

func listening(address string) bool {
	parsed, _ := url.Parse(strings.TrimSpace(address))
	connection, err := net.Dial("tcp", parsed.Host)
	return err == nil && connection.Close() == nil
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Errorf("gave up waiting until %s", what)
			return
		}
	}
}

func TestTheServerIsLoadedPrivateAndStops(t *testing.T) {
	t.Setenv("LLAMA_ARG_CTX_SIZE", "4321")
	t.Setenv("LLAMA_API_KEY", "someone-elses")
	server := start(t)
	settings, err := model.New(server.Config).Models(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"--host 127.0.0.1", "--jinja", "context 4321"} {
		if !strings.Contains(settings[0], want) {
			t.Errorf("no %q in %s", want, settings)
		}
	}
	if strings.Contains(settings[0], server.Config.Key) || server.Config.Model != "Mein Modell 1.7B" {
		t.Errorf("%+v runs as %s", server.Config, settings)
	}
	if server.Stop(); server.Running() || listening(server.Config.BaseURL) {
		t.Error("the server outlived Stop")
	}
}

func TestACrashIsNoticed(t *testing.T) {
	server := start(t)
	if !server.Running() {
		t.Fatal("the server does not run")
	}
	if response, err := http.Get(server.Config.BaseURL + "/crash"); err == nil {
		t.Fatal("the server answered", response.Body.Close())
	}
	until(t, "the crash shows", func() bool { return !server.Running() })
}

func TestAModelThatCannotLoadGivesTheFirstCause(t *testing.T) {
	install(t, "llama-server")
	_, err := local.Start(t.Context(), modelFile(t, "GGUF damaged"))
	wantError(t, err, "(error loading model: tensor data is not within the file bounds)")
}

func TestGivingUpOnALoadEndsTheServer(t *testing.T) {
	install(t, "llama-server")
	file := modelFile(t, "GGUF endless")
	ctx, cancel := context.WithCancel(t.Context())
	var address []byte
	go func() {
		defer cancel()
		until(t, "the server is loading", func() bool { address, _ = os.ReadFile(file + ".address"); return len(address) > 0 })
	}()
	if _, err := local.Start(ctx, file); !errors.Is(err, context.Canceled) || listening(string(address)) {
		t.Errorf("got %v, or the server still listens", err)
	}
}

func TestTheServerEndsWhenItsOwnerIsKilled(t *testing.T) {
	install(t, "llama-server")
	install(t, "owner")
	owner := exec.CommandContext(t.Context(), "owner", modelFile(t, "GGUF"))
	_, inErr := owner.StdinPipe()
	output, outErr := owner.StdoutPipe()
	if err := errors.Join(inErr, outErr, owner.Start()); err != nil {
		t.Fatal(err)
	}
	address, err := bufio.NewReader(output).ReadString('\n')
	if err != nil || !listening(address) {
		t.Fatalf("no server at %q: %v", address, err)
	}
	_ = owner.Process.Kill()
	_ = owner.Wait()
	until(t, "the server has gone", func() bool { return !listening(address) })
}

func TestAMissingServerSaysHowToGetOne(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if program, err := local.Find(); err == nil {
		t.Skip("there is one in a usual place:", program)
	}
	if _, err := local.Start(t.Context(), modelFile(t, "GGUF")); !errors.Is(err, local.ErrNoServer) {
		t.Errorf("got %v", err)
	}
}
