package app

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"

	"chaperone/agent/model"
	"chaperone/agent/model/local"
)

// models keeps the client, which remembers what its provider needs, and the server of a local model.
type models struct {
	mu     sync.Mutex
	client *model.Client
	config model.Config
	server *local.Server
	file   string
}

var errNoModel = SetupError("no model is set up: choose one in the window's Settings, or set CHAPERONE_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY")

// ModelFolder is where downloaded models are kept.
func (a *App) ModelFolder() string { return filepath.Join(a.Home, "models") }

// ModelName names the chosen model, and is empty if there is none.
func (a *App) ModelName() string {
	s, _ := a.Settings() // ModelConfig reports the error
	if s.ModelFile != "" {
		return filepath.Base(s.ModelFile)
	}
	return s.Model
}

// ModelConfig says how to reach the chosen model. A local one is started, and runs until Close.
func (a *App) ModelConfig(ctx context.Context) (model.Config, error) {
	s, err := a.Settings()
	if err != nil {
		return model.Config{}, err
	}
	m := &a.models
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.server != nil && (m.file != s.ModelFile || !m.server.Running()) {
		m.server.Stop()
		m.server = nil
	}
	config := model.Config{BaseURL: s.BaseURL, Model: s.Model}
	switch {
	case s.ModelFile != "":
		config, err = m.serve(ctx, s.ModelFile)
	case s.Model != "":
		config.Key, err = a.Key(s.BaseURL)
	default:
		return model.Config{}, errNoModel
	}
	var needsText modelID
	err = cmp.Or(err, a.Store.Setting(toolsAsTextSetting, &needsText))
	config.ToolsAsText = needsText == m.idOf(config)
	return config, err
}

// serve starts the engine unless it runs. The caller must hold m.mu.
func (m *models) serve(ctx context.Context, file string) (model.Config, error) {
	if m.server == nil {
		server, err := local.Start(ctx, file)
		if err != nil {
			return model.Config{}, setupError{err}
		}
		m.server, m.file = server, file
	}
	return m.server.Config, nil
}

// toolsAsTextSetting holds the model whose last check found that it needs its tools listed as text. A server that
// ignores tools without a word shows that only in the check, and not in a task.
const toolsAsTextSetting = "tools_as_text"

type modelID struct{ BaseURL, Model string }

// idOf knows a model on this computer by its file, since its address is new at each start. The caller must hold m.mu.
func (m *models) idOf(config model.Config) modelID {
	if m.server != nil && config.BaseURL == m.server.Config.BaseURL {
		return modelID{Model: m.file}
	}
	return modelID{config.BaseURL, config.Model}
}

// CheckModel has a model make a real tool call, and keeps what that shows for later tasks.
func (a *App) CheckModel(ctx context.Context, config model.Config) error {
	config.ToolsAsText = false // The server may have been mended.
	client := a.models.clientFor(config)
	if err := client.Check(ctx); err != nil {
		return err
	}
	var needsText modelID
	if client.ToolsAsText() {
		a.models.mu.Lock()
		needsText = a.models.idOf(config)
		a.models.mu.Unlock()
	}
	return a.Store.SetSetting(toolsAsTextSetting, needsText)
}

func (m *models) clientFor(config model.Config) *model.Client {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.client == nil || m.config != config {
		m.client, m.config = model.New(config), config
	}
	return m.client
}

func (m *models) stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.server != nil {
		m.server.Stop()
	}
}
