package storage

import "database/sql"

// Action is what a rule does.
type Action string

// A tool has at most one of Allow, Ask and Block. MarkSensitive is stored apart, so that setting one of
// those does not remove it.
const (
	Allow         Action = "allow"
	Ask           Action = "ask"
	Block         Action = "block"
	MarkSensitive Action = "sensitive"
)

// Rule is the person's stored decision about one tool of one origin.
type Rule struct {
	Origin string `json:"origin"`
	Tool   string `json:"tool"`
	Action Action `json:"action"`
	// Definition, when set, limits an Allow to the tool as it was when the person answered "always".
	Definition string `json:"definition,omitempty"`
}

func scanRule(rows *sql.Rows, r *Rule) error {
	return rows.Scan(&r.Origin, &r.Tool, &r.Action, &r.Definition)
}

// Rules lists all rules by origin and tool.
func (s *Store) Rules() ([]Rule, error) {
	return queryAll(s, scanRule, `SELECT * FROM rules ORDER BY origin, tool, action`)
}

// RulesFor lists one origin's rules.
func (s *Store) RulesFor(origin string) ([]Rule, error) {
	return collect(scanRows(s, scanRule, func() (*sql.Rows, error) { return s.rulesFor.Query(origin) }))
}

// selectRulesFor is prepared once, since the gate asks for the rules at every call.
const selectRulesFor = `SELECT * FROM rules WHERE origin = ?`

// SetRule adds a rule in place of the one that it contradicts.
func (s *Store) SetRule(r Rule) error {
	return s.transact(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM rules WHERE origin = ? AND tool = ? AND (action = ?) = ?`,
			r.Origin, r.Tool, MarkSensitive, r.Action == MarkSensitive)
		if err == nil {
			_, err = tx.Exec(`INSERT INTO rules VALUES (?, ?, ?, ?)`, r.Origin, r.Tool, r.Action, r.Definition)
		}
		return err
	})
}

// RemoveRule removes a tool's rule with that action, or all of its rules if action is empty.
func (s *Store) RemoveRule(origin, tool string, action Action) error {
	return s.changeRows("a rule for "+tool+" on "+origin,
		`DELETE FROM rules WHERE origin = ? AND tool = ? AND ? IN ('', action)`, origin, tool, action)
}
