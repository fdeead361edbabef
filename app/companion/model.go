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

func (c *Companion) showModel(keyForThisRun bool) error {
	s, err := c.app.Settings()
	if err != nil {
		return err
	}
	var inUse *ModelInUse
	switch {
	case s.ModelFile != "":
		inUse = &ModelInUse{Name: strings.TrimSuffix(filepath.Base(s.ModelFile), ".gguf")}
	case s.Model != "":
		inUse = &ModelInUse{s.Model, cmp.Or(s.BaseURL, model.Presets()[0].BaseURL), slices.Contains(c.app.Overridden(), "model"), keyForThisRun}
	}
	c.feed.set(func(s *State) { s.Model = inUse })
	return nil
}

// Presets lists the hosted providers.
func (c *Companion) Presets() []model.Preset { return model.Presets() }

// Discover looks for model servers on this computer.
func (c *Companion) Discover() []model.Found { return model.Discover(c.ctx, c.options.LocalServers) }

// client uses the key that is kept for the address, unless the person typed one.
func (c *Companion) client(baseURL, key, name string) (client *model.Client, err error) {
	if key == "" {
		key, err = c.app.Key(baseURL)
	}
	return model.New(model.Config{BaseURL: baseURL, Key: key, Model: name}), err
}

// Models lists a server's models.
func (c *Companion) Models(baseURL, key string) ([]string, error) {
	client, err := c.client(strings.TrimSpace(baseURL), strings.TrimSpace(key), "")
	if err != nil {
		return nil, err
	}
	return client.Models(c.ctx)
}

// UseModel saves a model once it has made a real tool call.
func (c *Companion) UseModel(baseURL, key, name string) (err error) {
	baseURL, key, name = strings.TrimSpace(baseURL), strings.TrimSpace(key), strings.TrimSpace(name)
	client, err := c.client(baseURL, key, name)
	if err != nil {
		return err
	}
	if err := client.Check(c.ctx); err != nil {
		return err
	}
	lasting := true
	if key != "" {
		if lasting, err = c.app.SetKey(baseURL, key); err != nil {
			return err
		}
	}
	if err := c.changeSettings(func(s *app.Settings) { s.BaseURL, s.Model, s.ModelFile = baseURL, name, "" }); err != nil {
		return err
	}
	return c.showModel(!lasting)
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
		err = model.New(config).Check(ctx)
	}
	if err != nil {
		return cmp.Or(c.changeSettings(func(s *app.Settings) { s.ModelFile = before }), err)
	}
	return c.showModel(false)
}
