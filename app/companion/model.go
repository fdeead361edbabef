package companion

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"chaperone/agent/model"
	"chaperone/agent/model/local"
	"chaperone/app"
)

// ModelInUse is the model that the next task gets.
type ModelInUse struct {
	Name string `json:"name"`
	// BaseURL is empty for a model that Chaperone runs itself.
	BaseURL         string `json:"baseUrl,omitempty"`
	FromEnvironment bool   `json:"fromEnvironment,omitempty"`
	// KeyForThisRun is set when there was no keyring to keep the key in.
	KeyForThisRun bool `json:"keyForThisRun,omitempty"`
	// KeyGone is set when such a key ended with an earlier run, so that the model cannot be used until it is entered again.
	KeyGone bool `json:"keyGone,omitempty"`
}

// Progress is how many of a download's bytes have come. Once all have, the model is being started.
type Progress struct {
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
}

// Offer is the model that Chaperone can download and run.
type Offer struct {
	local.Model
	Downloaded bool `json:"downloaded"`
	// Missing says what has to be installed first.
	Missing string `json:"missing,omitempty"`
}

func (c *Companion) showModel() error {
	s, err := c.app.Settings()
	if err != nil {
		return err
	}
	var inUse *ModelInUse
	switch {
	case s.ModelFile != "":
		inUse = &ModelInUse{Name: strings.TrimSuffix(filepath.Base(s.ModelFile), ".gguf")}
	case s.Model != "":
		inUse = &ModelInUse{Name: s.Model, BaseURL: cmp.Or(s.BaseURL, model.Presets()[0].BaseURL), FromEnvironment: slices.Contains(c.app.Overridden(), "model")}
		notKept, err := c.app.KeyNotKept(s.BaseURL)
		if err != nil {
			return err
		}
		if notKept {
			key, _ := c.app.Key(s.BaseURL) // A keyring that is locked does not have this key either.
			inUse.KeyForThisRun, inUse.KeyGone = key != "", key == ""
		}
	}
	c.feed.set(func(s *State) { s.Model = inUse })
	return nil
}

// Presets lists the hosted providers.
func (c *Companion) Presets() []model.Preset { return model.Presets() }

// Discover looks for model servers on this computer.
func (c *Companion) Discover() []model.Found { return model.Discover(c.ctx, c.options.LocalServers) }

// config uses the key that is kept for the address, unless the person typed one.
func (c *Companion) config(baseURL, key, name string) (config model.Config, err error) {
	config = model.Config{BaseURL: strings.TrimSpace(baseURL), Key: strings.TrimSpace(key), Model: strings.TrimSpace(name)}
	if config.Key == "" {
		config.Key, err = c.app.Key(config.BaseURL)
	}
	return config, err
}

// Models lists a server's models.
func (c *Companion) Models(baseURL, key string) ([]string, error) {
	config, err := c.config(baseURL, key, "")
	if err != nil {
		return nil, err
	}
	return model.New(config).Models(c.ctx)
}

// UseModel saves a model once it has made a real tool call.
func (c *Companion) UseModel(baseURL, key, name string) error {
	config, err := c.config(baseURL, key, name)
	if err != nil {
		return err
	}
	if err := c.app.CheckModel(c.ctx, config); err != nil {
		return err
	}
	if strings.TrimSpace(key) != "" {
		if _, err := c.app.SetKey(config.BaseURL, key); err != nil {
			return err
		}
	}
	if err := c.changeSettings(func(s *app.Settings) { s.BaseURL, s.Model, s.ModelFile = config.BaseURL, config.Model, "" }); err != nil {
		return err
	}
	return c.showModel()
}

// OwnModel says what DownloadModel would fetch.
func (c *Companion) OwnModel() Offer {
	offer := Offer{Model: local.Default()}
	offer.Downloaded = offer.Model.Downloaded(c.app.ModelFolder())
	if _, err := local.Find(); err != nil {
		offer.Missing = err.Error()
	}
	return offer
}

// DownloadModel fetches the offered model, starts it and makes it the one in use.
func (c *Companion) DownloadModel() {
	c.useFile(func(ctx context.Context) (string, error) {
		m := local.Default()
		c.showProgress(0, m.Bytes)
		return m.Download(ctx, c.app.ModelFolder(), c.showProgress)
	})
}

// ChooseModelFile is DownloadModel for a GGUF file that the person has.
func (c *Companion) ChooseModelFile() error {
	file, err := c.window.OpenFile("Choose a model", "*.gguf")
	if err == nil && file != "" {
		c.useFile(func(context.Context) (string, error) { return file, local.CheckFile(file) })
	}
	return err
}

// CancelDownload keeps what has arrived, for the next try.
func (c *Companion) CancelDownload() { c.download.stop() }

func (c *Companion) showProgress(done, total int64) {
	c.feed.set(func(s *State) { s.Download, s.DownloadError = &Progress{done, total}, "" })
}

// useFile puts its failure in the state, since a download outlasts the view that began it.
func (c *Companion) useFile(get func(context.Context) (string, error)) {
	err := c.download.run(c.ctx, func(ctx context.Context) error {
		defer c.feed.set(func(s *State) { s.Download = nil })
		file, err := get(ctx)
		if err != nil {
			return err
		}
		c.showProgress(1, 1)
		return c.startFile(ctx, file)
	})
	if err != nil {
		c.feed.set(func(s *State) { s.DownloadError = err.Error() })
	}
}

// startFile leaves the earlier model in use if the file's does not start, or cannot call a tool.
func (c *Companion) startFile(ctx context.Context, file string) error {
	var before string
	if err := c.changeSettings(func(s *app.Settings) { before, s.ModelFile = s.ModelFile, file }); err != nil {
		return err
	}
	config, err := c.app.ModelConfig(ctx)
	if err == nil {
		err = c.app.CheckModel(ctx, config)
	}
	if err != nil {
		return cmp.Or(c.changeSettings(func(s *app.Settings) { s.ModelFile = before }), err)
	}
	return c.showModel()
}
