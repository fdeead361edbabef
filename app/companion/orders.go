package companion

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"chaperone/agent"
	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/vault"
	"chaperone/app"
	"chaperone/storage"
)

// Orders lists the whole ledger, newest first, with the orders that were for practice.
func (c *Companion) Orders() ([]storage.Order, error) {
	return c.app.Store.Orders(storage.OrderFilter{WithPractice: true})
}

// MarkOrder takes the person's word on how one of a session's orders ended. charged is the amount as they typed it, or
// empty to keep the order's total.
func (c *Companion) MarkOrder(session, key string, state core.OrderState, charged string) error {
	var total *core.Money
	if charged != "" {
		parsed, ok := money.Parse(charged)
		if !ok || money.Sign(parsed) < 0 {
			return fmt.Errorf("cannot read the amount %.40q: write it as in \"251.50 EUR\"", charged)
		}
		total = &parsed
	}
	// A private session's orders are only in its own ledger.
	if live := c.liveSession(session); live != nil && live.Journal.Private() && live.Gate.MarkOrder(key, state, total) {
		return nil
	}
	orders, err := c.app.Store.Orders(storage.OrderFilter{Session: session, WithPractice: true})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(orders, func(o storage.Order) bool { return o.Key == key })
	if i < 0 {
		return fmt.Errorf("this order: %w", storage.ErrNotFound)
	}
	_, err = c.app.MarkOrder(orders[i].ID, state, total)
	return err
}

// ExportOrders saves those orders as CSV where the person chooses. It gives the path, or "" if they cancel.
func (c *Companion) ExportOrders(ids []int64) (path string, err error) {
	orders, err := c.Orders()
	if err != nil {
		return "", err
	}
	slices.Sort(ids)
	orders = slices.DeleteFunc(orders, func(o storage.Order) bool {
		_, chosen := slices.BinarySearch(ids, o.ID)
		return !chosen
	})
	return c.save("orders-"+time.Now().Format(time.DateOnly)+".csv", func(w io.Writer) error { return app.WriteOrders(w, orders) })
}

// BuyAgain starts a new session on an order's shop, with the task of buying the same, and returns when that has ended.
// The task is like any other: the person is asked before the cart changes, and sees today's prices on the card.
func (c *Companion) BuyAgain(id int64) error {
	order, err := c.app.Store.Order(id)
	if err != nil {
		return err
	}
	if len(order.Lines) == 0 {
		return fmt.Errorf("order %d does not say what was bought: write the task yourself", id)
	}
	if err := c.NewSession(c.space.now().private); err != nil {
		return err
	}
	if err := c.OpenPage(order.Origin); err != nil {
		return err
	}
	// A handle of the order's session would stand for another value in this one.
	lines := vault.ReplaceHandles(core.ListLines(order.Lines), func(string) string { return "…" })
	return c.runTask(func(ctx context.Context, a *agent.Agent) error {
		return a.Run(ctx, agent.Task{Text: "Buy this again:", ShopText: core.Clip(lines, agent.MaxTaskBytes/2), Budget: c.BudgetFor("")})
	})
}
