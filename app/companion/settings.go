package companion

import "chaperone/app"

// Preferences are the settings other than the model's.
type Preferences struct {
	Browser string `json:"browser"`
	// RetentionDays is 0 to keep sessions until they are deleted.
	RetentionDays int  `json:"retentionDays"`
	Pictures      bool `json:"pictures"`
}

// Preferences gives those in force.
func (c *Companion) Preferences() (Preferences, error) {
	s, err := c.app.Settings()
	return Preferences{s.Browser, s.RetentionDays, s.Pictures}, err
}

// SetPreferences saves them. A shorter retention erases the older sessions at once.
func (c *Companion) SetPreferences(p Preferences) error {
	return c.changeSettings(func(s *app.Settings) {
		s.Browser, s.RetentionDays, s.Pictures = p.Browser, p.RetentionDays, p.Pictures
	})
}

func (c *Companion) changeSettings(change func(*app.Settings)) error {
	s, err := c.app.Settings()
	if err != nil {
		return err
	}
	change(&s)
	return c.app.SaveSettings(s)
}

// Doctor checks browser, WebMCP, model and data folder.
func (c *Companion) Doctor() []app.Check { return c.app.Doctor(c.ctx) }
