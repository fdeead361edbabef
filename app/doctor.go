package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"sync"
	"time"

	"chaperone/browser"
)

// Check is one of the doctor's findings. Detail says what was found, or how to mend it.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// NewCheck is a check that passed with that detail, unless there is an error.
func NewCheck(name, detail string, err error) Check {
	if err != nil {
		detail = err.Error()
	}
	return Check{name, err == nil, detail}
}

const modelCheckTimeout = 3 * time.Minute

// Doctor tries the browser, WebMCP, the model and the data folder for real.
func (a *App) Doctor(ctx context.Context) []Check {
	var model Check
	var both sync.WaitGroup
	both.Go(func() { model = NewCheck("Model", a.ModelName()+" calls tools", a.checkModel(ctx)) })
	checks := a.checkBrowser(ctx)
	both.Wait()
	return append(checks, model, NewCheck("Data folder", a.Home, a.checkFolder()))
}

func (a *App) checkBrowser(ctx context.Context) []Check {
	failed := func(err error) []Check {
		return []Check{NewCheck("Browser", "", err), {Name: "WebMCP", Detail: "not checked: mend the browser first"}}
	}
	settings, err := a.Settings()
	if err != nil {
		return failed(err)
	}
	// A lasting profile is tried, because a browser may be unable to write one. It lies beside the real one, which the
	// window may be using.
	trial := a.profile() + "-trial-" + rand.Text()
	defer browser.EraseProfile(trial) //nolint:errcheck // It holds nothing of the person's.
	b, err := browser.Start(ctx, browser.Options{Path: settings.Browser, Profile: trial, Headless: true})
	if err != nil {
		return failed(err)
	}
	defer b.Close()
	return []Check{NewCheck("Browser", b.Version(), nil), NewCheck("WebMCP", "pages can offer tools", b.CheckWebMCP(ctx))}
}

func (a *App) checkModel(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, modelCheckTimeout)
	defer cancel()
	config, err := a.ModelConfig(ctx)
	if err != nil {
		return err
	}
	return a.CheckModel(ctx, config)
}

func (a *App) checkFolder() error {
	if _, err := os.Stat(a.profile()); err != nil {
		return checkWritable(a.Home)
	}
	return cmp.Or(checkWritable(a.Home), checkWritable(a.profile()))
}

func checkWritable(folder string) error {
	file, err := os.CreateTemp(folder, "check-")
	if err == nil {
		defer os.Remove(file.Name())
		defer file.Close()
		_, err = file.Write(make([]byte, 1<<20))
	}
	if err != nil {
		return SetupError("%s cannot be written: check its permissions and free space, or set CHAPERONE_HOME to another folder (%w)", folder, err)
	}
	return nil
}
