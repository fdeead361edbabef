package vault

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Nearly every result holds nothing sensitive. The checks here say so without parsing it.

func mayMention(value []byte) bool { return mayHoldWord(value, handleWord) }

// mayHoldWord reports whether JSON has an ASCII word in it, or hides letters or digits behind escapes as no encoder does.
func mayHoldWord(value []byte, word string) bool {
	return holdsWord(value, word) || escapesPlainText(value)
}

func (v *Vault) mayHoldCardOrHidden(value []byte) bool {
	return len(findCards(value)) > 0 || escapesPlainText(value) ||
		slices.ContainsFunc(v.hidden, func(h string) bool { return holdsWord(value, h) })
}

// holdsWord is bytes.Contains for a word of four bytes or more. That stops at each place of the word's first letter,
// which is slow for an "s". This looks at four bytes in every stride, one of which must lie inside the word.
func holdsWord(value []byte, word string) bool {
	const gram = 4
	hash := func(b []byte) uint32 { return binary.LittleEndian.Uint32(b) * 0x9E3779B1 >> 20 }
	var inWord [1 << 12]bool
	sought, stride := []byte(word), len(word)-gram+1
	for i := range stride {
		inWord[hash(sought[i:])] = true
	}
	for i := 0; i+gram <= len(value); i += stride {
		if inWord[hash(value[i:i+gram])] && bytes.Contains(value[max(0, i+1-stride):min(len(value), i+len(word))], sought) {
			return true
		}
	}
	return false
}

func escapesPlainText(value []byte) bool {
	for {
		_, rest, found := bytes.Cut(value, []byte(`\u00`))
		if !found || len(rest) < 2 {
			return false
		}
		if c, ok := hexByte(string(rest[:2])); ok && (isAlphanumeric(c) || c == '\\' || c == '_' || c == '-') {
			return true
		}
		value = rest
	}
}

// rememberClean notes a value in which nothing needs scrubbing, as each result is scrubbed for storage and again for
// the model. It keeps a copy, since the caller may reuse the memory.
func (v *Vault) rememberClean(value []byte) {
	const shortest, longest = 1 << 10, 1 << 20
	if shortest <= len(value) && len(value) <= longest {
		v.clean = append(v.clean[:0], value...)
	}
}
