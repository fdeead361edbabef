package storage

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// A page of a table or an index has a header and its cell pointers at the start, its cells at the end, and a gap
// between them that SQLite never reads. This file zeroes the gaps, and changes no other byte. It reads and writes pages
// through the sqlite_dbpage table, so each change is an ordinary transaction. The layouts of pages and of the WAL are
// those of https://sqlite.org/fileformat2.html.

// maxLastTurnPages is how many pages may be left for the one transaction that ends zeroGaps.
const maxLastTurnPages = 200

// zeroGaps returns once nothing is left in any gap of what was there when it began.
//
// It looks for used gaps in a snapshot, which holds up no writer. But a writer that splits a page renumbers it and its
// neighbours, so a gap may have moved by the time that it is zeroed. The last transaction therefore also zeroes every
// page in the WAL, which has all that were written since the snapshot for as long as the snapshot is open.
func (s *Store) zeroGaps() error {
	known, err := queryOne(s, "the page layout", scanColumn[bool], firstByteTellsPageKind)
	if err != nil {
		return err
	}
	if !known {
		_, err := s.db.Exec(`VACUUM`)
		return s.explain(err)
	}
	snapshot, pages, err := s.findUsedGaps()
	if err == nil && len(pages) > maxLastTurnPages {
		_ = snapshot.Rollback() // An open snapshot would make the WAL grow by all these pages.
		if err := s.zeroGapsInTurns(pages); err != nil {
			return err
		}
		snapshot, pages, err = s.findUsedGaps()
	}
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }()
	return s.zeroLastGaps(pages)
}

func (s *Store) zeroGapsInTurns(pages []uint32) error {
	return s.inTurns(func(tx *sql.Tx) (done bool, err error) {
		err = zeroGap(tx, pages[0])
		pages = pages[1:]
		return len(pages) == 0, err
	})
}

// zeroLastGaps zeroes, in one transaction, the gaps of these pages and of all that are in the WAL.
func (s *Store) zeroLastGaps(pages []uint32) error {
	return s.transact(func(tx *sql.Tx) error {
		written, err := pagesInWAL(filepath.Join(s.dir, databaseFile+"-wal"))
		if err != nil {
			return err
		}
		for _, number := range slices.Compact(slices.Sorted(slices.Values(append(pages, written...)))) {
			if err := zeroGap(tx, number); err != nil {
				return err
			}
		}
		return nil
	})
}

// firstByteTellsPageKind asks whether gapOf can be trusted. An overflow or freelist page starts with a page number,
// whose first byte is 0 or 1 in a file of less than 2^25 pages (128 GiB). The pointer maps of auto_vacuum, which only
// another program could have switched on, can start like a page of a table.
const firstByteTellsPageKind = `SELECT page_count < 1 << 25 AND auto_vacuum = 0 FROM pragma_page_count, pragma_auto_vacuum`

// findUsedGaps opens a snapshot, and lists the pages whose gap is not all zeros in it. The caller must end the snapshot.
func (s *Store) findUsedGaps() (snapshot *sql.Tx, pages []uint32, err error) {
	snapshot, err = s.db.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, nil, s.explain(err)
	}
	type page struct {
		number uint32
		data   sql.RawBytes
	}
	scan := func(rows *sql.Rows, p *page) error { return rows.Scan(&p.number, &p.data) }
	for p, scanErr := range queryEach(s, snapshot, scan, `SELECT pgno, data FROM sqlite_dbpage`) {
		if err = scanErr; err == nil && !allZeros(gapOf(p.data)) {
			pages = append(pages, p.number)
		}
	}
	if err != nil {
		_ = snapshot.Rollback()
	}
	return snapshot, pages, err
}

// zeroGap zeroes the gap that a page has now.
func zeroGap(tx *sql.Tx, number uint32) error {
	var page []byte
	err := tx.QueryRow(`SELECT data FROM sqlite_dbpage WHERE pgno = ?`, number).Scan(&page)
	if errors.Is(err, sql.ErrNoRows) {
		return nil // The WAL also names the new pages of transactions that were rolled back.
	}
	gap := gapOf(page)
	if err != nil || allZeros(gap) {
		return err
	}
	clear(gap)
	_, err = tx.Exec(`UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`, page, number)
	return err
}

// headerSizes has the size of a page's header by its first byte: interior and leaf pages of indexes and of tables.
var headerSizes = map[byte]int{2: 12, 5: 12, 10: 8, 13: 8}

// gapOf gives the gap of a page as a part of it. Other kinds of page have none, nor has the first page, which holds
// only the schema. A damaged page, whose header or cell pointers contradict each other, is left alone too.
func gapOf(page []byte) []byte {
	if len(page) == 0 || headerSizes[page[0]] == 0 {
		return nil
	}
	at := func(offset int) int { return int(binary.BigEndian.Uint16(page[offset:])) }
	pointers, cellCount, end := headerSizes[page[0]], at(3), at(5)
	start := pointers + 2*cellCount
	if start > end || end > len(page) {
		return nil
	}
	for pointer := pointers; pointer < start; pointer += 2 {
		if at(pointer) < end {
			return nil
		}
	}
	return page[start:end]
}

func allZeros(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

// pagesInWAL lists the page of each frame in a WAL. The caller must hold the write lock, so that no frame is added.
// SQLite keeps no lock on this file, so closing it drops none.
func pagesInWAL(path string) (pages []uint32, err error) {
	wal, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = wal.Close() }()
	var (
		header struct{ _, _, PageSize, _, Salt1, Salt2, _, _ uint32 }
		frame  struct{ Page, _, Salt1, Salt2, _, _ uint32 }
	)
	for err = binary.Read(wal, binary.BigEndian, &header); err == nil; _, err = wal.Seek(int64(header.PageSize), io.SeekCurrent) {
		// A frame with other salts is left from before the WAL last started again, and so are all after it.
		if err = binary.Read(wal, binary.BigEndian, &frame); err != nil || frame.Salt1 != header.Salt1 || frame.Salt2 != header.Salt2 {
			break
		}
		pages = append(pages, frame.Page)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return pages, nil
	}
	return pages, err
}
