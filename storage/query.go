package storage

import (
	"database/sql"
	"fmt"
	"iter"
	"time"
)

// transact runs work in one write transaction.
func (s *Store) transact(work func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return s.explain(err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback()
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// SQLite has no queue of writers: one that finds the database locked tries again, at most 25 ms later during its first
// 100 ms. So long work holds the lock for a turn, and then leaves it free for long enough to let such a writer in.
const (
	turnLength = 10 * time.Millisecond
	turnPause  = 30 * time.Millisecond
)

// inTurns repeats a small step until it is done, in as many short transactions as that takes, so that other writers are
// not held up. After an error, the steps of the earlier transactions stay done.
func (s *Store) inTurns(step func(*sql.Tx) (done bool, err error)) error {
	for done := false; ; time.Sleep(turnPause) {
		err := s.transact(func(tx *sql.Tx) (err error) {
			for began := time.Now(); !done && err == nil && time.Since(began) < turnLength; {
				done, err = step(tx)
			}
			return err
		})
		if done || err != nil {
			return err
		}
	}
}

// changeRows runs one statement. If that touches no row, the error is ErrNotFound, and begins with what.
func (s *Store) changeRows(what, statement string, args ...any) error {
	result, err := s.db.Exec(statement, args...)
	if err != nil {
		return s.explain(err)
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return fmt.Errorf("%s: %w", what, ErrNotFound)
	}
	return nil
}

type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// queryEach yields a query's rows. An error is the last thing yielded.
func queryEach[T any](s *Store, db querier, scan func(*sql.Rows, *T) error, query string, args ...any) iter.Seq2[T, error] {
	return scanRows(s, scan, func() (*sql.Rows, error) { return db.Query(query, args...) })
}

func scanRows[T any](s *Store, scan func(*sql.Rows, *T) error, query func() (*sql.Rows, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		rows, err := query()
		if err != nil {
			yield(zero, s.explain(err))
			return
		}
		defer func() { _ = rows.Close() }()
		for rows.Next() {
			var row T
			if err := scan(rows, &row); !yield(row, s.explain(err)) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(zero, s.explain(err))
		}
	}
}

// queryAll collects a query's rows into a slice that is never nil.
func queryAll[T any](s *Store, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	return collect(queryEach(s, s.db, scan, query, args...))
}

func collect[T any](rows iter.Seq2[T, error]) ([]T, error) {
	list := []T{}
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		list = append(list, row)
	}
	return list, nil
}

// queryOne gives a query's first row. If there is none, the error is ErrNotFound, and begins with what.
func queryOne[T any](s *Store, what string, scan func(*sql.Rows, *T) error, query string, args ...any) (T, error) {
	for row, err := range queryEach(s, s.db, scan, query, args...) {
		return row, err
	}
	var zero T
	return zero, fmt.Errorf("%s: %w", what, ErrNotFound)
}

func scanColumn[T any](rows *sql.Rows, value *T) error { return rows.Scan(value) }
