package companion

import (
	"errors"
	"testing"

	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
)

func TestATaskWhoseBrowserIsClosedSaysSo(t *testing.T) {
	s := newStage(t, modeltest.Hang())
	wait := s.begin("A tent")
	await[journal.ModelAsked](s, 1)
	if err := s.NewSession(false); s.state().Activity != RunningTask || !errors.Is(err, errBusy) {
		t.Errorf("during a task the activity is %s, and a new session gives %v", s.state().Activity, err)
	}
	s.closeBrowser()
	wait()
	if ended := await[journal.TaskEnded](s, 1); ended.Ending != journal.Failed || ended.Error != "the browser was closed" {
		t.Errorf("the task ended as %+v", ended)
	}
}
