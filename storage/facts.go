package storage

import (
	"database/sql"
	"fmt"
)

// Fact is one thing that later tasks start with.
type Fact struct {
	ID   int64  `json:"id"`
	Fact string `json:"fact"`
}

// Facts lists the memory, oldest first.
func (s *Store) Facts() ([]Fact, error) {
	scan := func(rows *sql.Rows, f *Fact) error { return rows.Scan(&f.ID, &f.Fact) }
	return queryAll(s, scan, `SELECT id, fact FROM facts ORDER BY id`)
}

// AddFact remembers a fact. One that is known already keeps its id.
func (s *Store) AddFact(fact string) (Fact, error) {
	added := Fact{Fact: fact}
	err := s.transact(func(tx *sql.Tx) error {
		return tx.QueryRow(`INSERT INTO facts (fact) VALUES (?) ON CONFLICT DO UPDATE SET fact = fact RETURNING id`, fact).Scan(&added.ID)
	})
	return added, err
}

// EditFact replaces a fact's text and erases the old one.
func (s *Store) EditFact(id int64, fact string) error {
	if err := s.changeRows(fmt.Sprint("fact ", id), `UPDATE OR REPLACE facts SET fact = ? WHERE id = ?`, fact, id); err != nil {
		return err
	}
	return s.Purge()
}

// ForgetFact erases a fact.
func (s *Store) ForgetFact(id int64) error {
	if err := s.changeRows(fmt.Sprint("fact ", id), `DELETE FROM facts WHERE id = ?`, id); err != nil {
		return err
	}
	return s.Purge()
}
