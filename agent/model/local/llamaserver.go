package local

import (
	"context"
	"crypto/rand"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"chaperone/agent/model"
)

// llamaServer runs llama.cpp's server, for a person who has installed it. Its own LLAMA_ARG_* variables apply.
type llamaServer struct{}

func (llamaServer) command(program, file, address string) (*exec.Cmd, model.Config) {
	// The key keeps web pages away from the server, which accepts requests from any origin.
	config := model.Config{BaseURL: "http://" + address + "/v1", Key: rand.Text(), Model: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))}
	host, port, _ := net.SplitHostPort(address) // The address comes from a listener.
	command := exec.Command(program, "--model", file, "--host", host, "--port", port, "--jinja", "--parallel", "1")
	// The person's own settings come later, and so win. Arguments would show the key to every user.
	command.Env = slices.Concat([]string{"LLAMA_ARG_CTX_SIZE=" + contextSize, "LLAMA_ARG_CACHE_RAM=512", "LLAMA_ARG_REASONING=off"},
		os.Environ(), []string{"LLAMA_API_KEY=" + config.Key})
	return command, config
}

func (llamaServer) readyPath() string { return "/health" }

// load has nothing to do: the server is ready only once it has loaded the file.
func (llamaServer) load(context.Context, string, string) error { return nil }
