package companion

import (
	"strings"
	"testing"

	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
)

var (
	addTent  = modeltest.Call("add_to_cart", `{"sku":"ridge-2-ul"}`)
	checkOut = modeltest.Call("checkout", nil)
)

func TestAMessageAnswersAQuestionAndWithdrawsACard(t *testing.T) {
	s := newStage(t, modeltest.Call("ask_user", `{"question":"What may it cost?"}`), addTent, modeltest.Say("Cancelled."))
	wait := s.begin("A tent")
	await[journal.QuestionAsked](s, 1)
	s.must(s.Send("Under 300 EUR"))
	await[journal.ApprovalAsked](s, 1)
	s.must(s.Send("No, cancel that"))
	wait()
	question, card := await[journal.QuestionAnswered](s, 1), await[journal.ApprovalAnswered](s, 1)
	if question.Answer != "Under 300 EUR" || card.By != journal.Withdrawn || len(s.shops.MainShop.State().Carts) != 0 {
		t.Errorf("the question got %+v and the card %+v", question, card)
	}
	if ended := await[journal.CallEnded](s, 2); !strings.Contains(ended.Error, "a message came") {
		t.Errorf("the call does not say why it was not sent: %+v", ended)
	}
	if budget := s.state().Budget; !s.model.Saw("No, cancel that") || budget == nil || budget.String() != "300.00 EUR" {
		t.Errorf("the model was not told, or the budget is %v", budget)
	}
}

func TestABudgetThatWasSetByHandWaitsForItsTask(t *testing.T) {
	s := newStage(t, modeltest.Say("Here are two."), modeltest.Say("No."))
	if err := s.SetBudget("lots", ""); err == nil {
		t.Error("a budget with no amount was taken")
	}
	s.must(s.SetBudget("200 EUR", ""))
	s.must(s.NewSession(true))
	s.must(s.Send("A tent"))
	s.must(s.Send("Is the 349 EUR one better?"))
	for _, task := range shown[journal.TaskStarted](s) {
		if task.Budget == nil || task.Budget.String() != "200.00 EUR" {
			t.Errorf("%q has the budget %v", task.Text, task.Budget)
		}
	}
	s.must(s.NewSession(false))
	if s.state().Budget != nil {
		t.Error("the budget went on into another session")
	}
}

func TestABudgetThatIsLoweredDuringATaskRefusesTheOrder(t *testing.T) {
	for name, lower := range map[string]func(*stage) error{
		"in a message": func(s *stage) error { return s.Send("my budget is only 200 EUR") },
		"on the chip":  func(s *stage) error { return s.SetBudget("200 EUR", "") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, addTent, checkOut, checkOut, modeltest.Say("It costs too much."))
			wait := s.begin("Buy a tent under 300 EUR")
			s.answerCard(1, journal.Allow)
			await[journal.ApprovalAsked](s, 2)
			s.must(lower(s))
			wait()
			calls := shown[journal.CallEnded](s)
			if last := calls[len(calls)-1]; !strings.Contains(last.Error, "more than the budget of 200.00 EUR") || !s.model.Saw("200") {
				t.Errorf("the order ended as %+v", last)
			}
		})
	}
}
