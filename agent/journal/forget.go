package journal

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"

	"chaperone/agent/vault"
	"chaperone/storage"
)

// Erase takes a fact out of every stored session, wherever the person or the model said it, and out of the database's
// files. What a site said stays, so a receipt for a product of the same name is left alone.
func Erase(store *storage.Store, fact string) error {
	ids, err := store.SessionsWithText(longestASCIIWord(fact))
	if err != nil || len(ids) == 0 {
		return err
	}
	eraser := vault.NewEraser(fact)
	for _, id := range ids {
		_, reviseErr := revise(store, id, func(e Event) (Body, bool) {
			erased := withoutFact(e.Body, eraser)
			return erased, !sameBody(erased, e.Body)
		})
		err = errors.Join(err, reviseErr)
	}
	return errors.Join(err, store.Purge())
}

var asciiWord = regexp.MustCompile(`[A-Za-z0-9]+`)

// longestASCIIWord gives a text's longest run of ASCII letters and digits. JSON never escapes those, and SQLite's LIKE
// matches them in either case.
func longestASCIIWord(text string) (longest string) {
	for _, word := range asciiWord.FindAllString(text, -1) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

func withoutFact(body Body, eraser vault.Eraser) Body {
	switch b := body.(type) {
	case TaskStarted:
		b.Text = eraser.Text(b.Text)
		return b
	case TaskInstructed:
		b.Text = eraser.Text(b.Text)
		return b
	case TaskEnded:
		b.Error = eraser.Text(b.Error)
		return b
	case QuestionAnswered:
		b.Answer = eraser.Text(b.Answer)
		return b
	case QuestionAsked:
		if b.Origin == "" {
			b.Text = eraser.Text(b.Text)
		}
		return b
	case ModelAsked:
		b.Messages = slices.Clone(b.Messages)
		for i, m := range b.Messages {
			b.Messages[i].Text = EraseBeforeData(m.Text, eraser)
		}
		return b
	case ModelReplied:
		b.Text, b.Calls = eraser.Text(b.Text), slices.Clone(b.Calls)
		for i, call := range b.Calls {
			b.Calls[i].Arguments = string(eraser.JSON(json.RawMessage(call.Arguments)))
		}
		return b
	}
	return callWithoutFact(body, eraser)
}

func callWithoutFact(body Body, eraser vault.Eraser) Body {
	switch b := body.(type) {
	case CallStarted:
		if b.Caller != ByPage {
			b.Input = eraser.JSON(b.Input)
		}
		return b
	case ApprovalAsked:
		if b.Kind != KindDialog && b.Kind != KindRequest {
			b.Input = eraser.JSON(b.Input)
		}
		return b
	case CallEnded:
		// The results of these two tools are the person's answers.
		if b.Tool == "ask_user" || b.Tool == "hand_over" {
			b.Result = eraser.JSON(b.Result)
		}
		return b
	}
	return body
}

// siteData matches the line with which a message to the model begins a site's data.
var siteData = regexp.MustCompile(`(?m)^\[(?:untrusted )?data from `)

// EraseBeforeData erases a fact from a message to the model, but for the part of it that a site wrote.
func EraseBeforeData(message string, eraser vault.Eraser) string {
	end := len(message)
	if mark := siteData.FindStringIndex(message); mark != nil {
		end = mark[0]
	}
	return eraser.Text(message[:end]) + message[end:]
}
