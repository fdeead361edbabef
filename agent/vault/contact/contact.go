// Package contact tells a person's contact data from other data, in JSON and in plain text: names, addresses, e-mail
// and phone of a buyer, an account or a delivery. A shop's, a hotel's or an author's are not the person's. Where
// nothing says whose an address is, it counts as the person's.
//
// The evidence is the names of fields (object.go), the shape of values (byshape.go), the words of a text (text.go), a
// page's markup (markup.go) and a tool's definition (definition.go).
//
// The package only reads. It knows nothing of handles, or of what becomes of a value that it finds.
package contact

// Kind is what a value is. Its text is the label that people see.
type Kind string

// The kinds. Address is a whole one, and Street the line with the house in it.
const (
	None       Kind = ""
	Name       Kind = "name"
	GivenName  Kind = "first name"
	FamilyName Kind = "last name"
	Email      Kind = "email"
	Phone      Kind = "phone"
	Address    Kind = "address"
	Street     Kind = "street"
	City       Kind = "city"
	Postcode   Kind = "postcode"
	// AddressPart is private only beside the rest of an address: a region, a flat, a company or a coordinate.
	AddressPart Kind = "part of an address"
	// Identity is a date of birth, or the number of a passport or a bank account.
	Identity Kind = "personal detail"
)

// Family gives Name for every part of a name, Address for every part of an address, and any other kind as it is.
func (k Kind) Family() Kind {
	switch k {
	case GivenName, FamilyName:
		return Name
	case Street, City, Postcode, AddressPart:
		return Address
	}
	return k
}

// KindOf gives the kind of value that a field's name asks for.
func KindOf(field string) Kind { return meaningOf(field).kind }

// A Match is a private value in a text.
type Match struct {
	Start, End int
	Kind       Kind
}

// owner is whose data a field or a heading holds.
type owner int

const (
	// unsaid means that a name gives no owner, so that of the enclosing field or heading holds.
	unsaid owner = iota
	// anyone is the owner of an order or a booking, which holds the data of both sides.
	anyone
	// business is anybody but the person: a shop, a hotel, an author.
	business
	// reviewer is another customer, whose name is public.
	reviewer
	// delivery is the person's where it holds an address, but it also names the choice of delivery.
	delivery
	person
)

func (o owner) isPerson() bool { return o == person || o == delivery }

func (o owner) isOther() bool { return o == business || o == reviewer }

// or gives o, unless it says nothing.
func (o owner) or(above owner) owner {
	if o == unsaid {
		return above
	}
	return o
}
