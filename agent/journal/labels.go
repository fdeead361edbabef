package journal

import (
	"slices"

	"chaperone/agent/vault"
)

// maxLabels bounds the labels of one event. A larger result shows its fields' names itself.
const maxLabels = 200

// Label says what a handle stood for, such as "email". It is the name of a field, never a value.
type Label struct {
	Handle string `json:"handle" scrub:"keep"`
	Label  string `json:"label"`
}

// withLabels adds the labels of its handles to an event that may be the first to hold them, since the vault that
// knows them ends with the session.
func (s *scrubber) withLabels(body Body) Body {
	if !s.vault.HasSealed() {
		return body
	}
	switch b := body.(type) {
	case TaskStarted:
		b.Labels = s.labelsIn(b.Text)
		return b
	case TaskInstructed:
		b.Labels = s.labelsIn(b.Text)
		return b
	case CallEnded:
		b.Labels = s.labelsIn(string(b.Result), b.Error)
		return b
	}
	return body
}

func (s *scrubber) labelsIn(texts ...string) (labels []Label) {
	for _, text := range texts {
		for _, handle := range vault.Handles(text) {
			if len(labels) == maxLabels {
				return labels
			}
			if label := (Label{handle, s.vault.Label(handle)}); label.Label != "" && !slices.Contains(labels, label) {
				labels = append(labels, label)
			}
		}
	}
	return labels
}
