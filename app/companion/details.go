package companion

// Details gives the person's own details, by their autocomplete names.
func (c *Companion) Details() (map[string]string, error) { return c.app.Details() }

// SaveDetails replaces them. It reports whether they will outlast the program, which needs a keyring.
func (c *Companion) SaveDetails(details map[string]string) (lasting bool, err error) {
	return c.app.SaveDetails(details)
}
