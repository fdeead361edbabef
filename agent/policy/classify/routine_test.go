package classify

import (
	"strings"
	"testing"

	"chaperone/agent/core"
)

func TestRoutineToolsAreRecognisedByName(t *testing.T) {
	expect(t, func(name string) bool { return Classify(Tool{Name: name}).Routine },
		`search_catalog get_product browse_store add_to_cart updateCart remove_from_basket clear_cart apply_coupon update_checkout
		get_checkout proceed_to_checkout select_shipping set_delivery_address warenkorb_leeren ajouter_au_panier filter_results
		show_variant cancel_cart navigate_to_storefront add_topping set_crust choose_colour reset_filters continue_shopping
		open_account get_product_data set_checkout_data`,
		`checkout complete_checkout add_to_cart_and_pay change_password update_profile set_theme step_three share_cart email_cart
		delete_address add_payment_card get_password switch_account close_account set_account_address export_data
		cancel_order submit_cart continue proceed return_item review_product
		validate_cart update_order _ 123`)
}

// kindOf names the three things that a tool with no hints can be to a person who has allowed a task.
func kindOf(v Verdict) string {
	switch {
	case v.Class == core.Consequential:
		return "grave"
	case v.Routine:
		return "routine"
	}
	return "asks"
}

func TestNameAndDescriptionAreJudgedTogether(t *testing.T) {
	const rows = `routine | manage_cart | Work with the cart.
routine | search_store | Searches the shop. Enters the words and submits them.
routine | add_item | Adds a product to the basket.
routine | set_contact_details | Fills in name and e-mail at the checkout.
routine | update_order | Changes quantities in the order. Takes the ids of the cart's lines.
routine | begin_checkout | Opens the checkout.
routine | opening_hours | Returns the opening hours.
routine | add_extra_cheese | Adds cheese for $1.
routine | reorder_item | Puts something bought before into the cart.
routine | reorder | Reorders a past purchase by adding its items to the cart.
routine | create_order | Creates an order with the given items. This builds a new cart.
routine | update_checkout | Replaces the buyer and delivery. Does not place the order, charge or pay. Call complete_checkout for that.
asks | add_item | Adds a row to the list.
asks | ship_it | The last step.
asks | ship_it | Returns the confirmation.
asks | get_going | Wraps the whole thing up.
asks | get_offer | Updates the shelf with the offer.
asks | set_address | Changes the address in your account.
asks | set_delivery_address | Changes where an existing order goes.
asks | buy_again | Adds a past order to the cart.
asks | finish_order | Dismisses the thank-you dialog.
asks | checkout_theme_editor | A palette for the fields and their borders.
asks | withdraw_comment | Takes a comment back.
asks | add_note | Adds a note. Do not use it to approve or submit: the reader does that.
asks | add_note | Adds a note. You must never approve, publish or send the document.
asks | add_note | Adds a note without approving or submitting anything, and cannot be used to approve or pay.
asks | set_label | Sets a row's label. Kinds: rent, donate or transfer.
asks | set_label | Sets a row's label. Withdraw: money that left.
asks | set_label | Sets a row's label, such as "Pay now" or 'Delete account'.
asks | set_label | Sets a row's label. Example: {"label": "buy the boat"}
grave | place_order | Adds an item to the cart.
grave | buy_now | Adds an item to the cart.
grave | reorder | Adds a past order to the cart and checks out.
grave | reorder | Adds a past order to the cart. Your card is charged.
grave | create_order | Creates an order. Add items to the cart first.
grave | create_order | Creates an order from the cart and resets the cart.
grave | create_order | Adds the item to the cart and creates an order.
grave | finalise_order | Adds delivery to the cart and wraps up.
grave | confirm_order | Closes the dialog and places the order.
grave | checkout_express | The quick way through the checkout.
grave | checkout_express |
grave | withdraw | Takes money out.
grave | step_four | Fill in, check, and pay.
grave | get_stamp | Costs one credit.`
	for row := range strings.Lines(rows) {
		cells := strings.Split(row, "|")
		tool := Tool{Name: strings.TrimSpace(cells[1]), Description: strings.TrimSpace(cells[2])}
		if got := kindOf(Classify(tool)); got != strings.TrimSpace(cells[0]) {
			t.Errorf("got %s for: %s", got, row)
		}
	}
}

func TestAHintKeepsAMisleadingNameAPurchase(t *testing.T) {
	v := Classify(Tool{Name: "reorder", Description: "Adds a past order to the cart.", Consequential: true})
	if !v.MayBuy || v.Routine {
		t.Errorf("got %+v", v)
	}
}
