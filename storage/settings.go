package storage

import "encoding/json"

// Setting reads the setting of that name into value, which stays as it is if there is none.
func (s *Store) Setting(name string, value any) error {
	found, err := queryAll(s, scanColumn[[]byte], `SELECT value FROM settings WHERE name = ?`, name)
	if err != nil || len(found) == 0 {
		return err
	}
	return json.Unmarshal(found[0], value)
}

// SetSetting stores value as JSON.
func (s *Store) SetSetting(name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.changeRows(name, `INSERT OR REPLACE INTO settings VALUES (?, ?)`, name, string(text))
}
