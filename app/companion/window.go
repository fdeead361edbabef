package companion

import (
	"fmt"

	"chaperone/browser"
)

// Window is the native window around the frontend.
type Window interface {
	// Widen makes room for columns, or gives it back.
	Widen(wide bool)
	// Raise brings the window to the front, with the keyboard.
	Raise()
	// Attend raises the window and sends a desktop notification.
	Attend()
	// Beside gives the room next to the window, for the browser.
	Beside() *browser.Bounds
	// SaveFile and OpenFile let the person choose a path, which is empty if they cancel.
	SaveFile(name string) (string, error)
	OpenFile(title, pattern string) (string, error)
	Quit()
}

// Command is what the native menu asks of the frontend.
type Command string

// The commands. Those that are named after a view show it.
const (
	ShowTask     Command = "task"
	ShowInspect  Command = "inspect"
	ShowHistory  Command = "history"
	ShowMemory   Command = "memory"
	ShowSettings Command = "settings"
	NewOrdinary  Command = "new"
	NewPrivate   Command = "new-private"
	Write        Command = "write"
	Search       Command = "search"
	TakeOver     Command = "take-over"
	ShowPage     Command = "show-page"
	Larger       Command = "larger"
	Smaller      Command = "smaller"
	ActualSize   Command = "actual-size"
	ConfirmQuit  Command = "confirm-quit"
)

// Theme is the window's colours.
type Theme string

// The themes.
const (
	SystemTheme Theme = "system"
	LightTheme  Theme = "light"
	DarkTheme   Theme = "dark"
)

// Look is how the person wants the window drawn.
type Look struct {
	Theme Theme `json:"theme"`
	// TextSize is in percent.
	TextSize int `json:"textSize"`
}

const lookSetting = "window.look"

// SetLook changes the look, now and for later runs.
func (c *Companion) SetLook(look Look) error {
	if look.TextSize < 50 || look.TextSize > 300 {
		return fmt.Errorf("a text size of %d%% cannot be read: choose one from 50 to 300", look.TextSize)
	}
	c.feed.set(func(s *State) { s.Look = look })
	return c.app.Store.SetSetting(lookSetting, look)
}

// Widen is called when the view changes.
func (c *Companion) Widen(wide bool) { c.window.Widen(wide) }

// Attend is called when a card waits and the window is not in front.
func (c *Companion) Attend() { c.window.Attend() }

// Quit closes the window without asking again.
func (c *Companion) Quit() { c.window.Quit() }
