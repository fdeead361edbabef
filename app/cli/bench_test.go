package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"chaperone/app/apptest"
)

// timeCommand times a whole command, which must print the wanted text.
func (m *machine) timeCommand(b *testing.B, name, want string, args ...string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			if out, _ := m.run(0, "", args...); !strings.Contains(out, want) {
				b.Fatalf("no %q in %.2000s", want, out)
			}
		}
	})
}

// mcpClient is connected to `chaperone mcp`, whose cards on loopback are answered in advance.
type mcpClient struct{ *sdk.ClientSession }

func (m *machine) connect(b *testing.B) mcpClient {
	server := exec.Command(os.Args[0], "mcp", "--headless", "--auto-approve", "127.0.0.1")
	server.Env = m.env
	session, err := sdk.NewClient(&sdk.Implementation{Name: "benchmark"}, nil).Connect(b.Context(), &sdk.CommandTransport{Command: server}, nil)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = session.Close() })
	return mcpClient{session}
}

type input = map[string]any

func (c mcpClient) call(b *testing.B, tool string, in input, want string) {
	result, err := c.CallTool(b.Context(), &sdk.CallToolParams{Name: tool, Arguments: in})
	if err != nil {
		b.Fatal(err)
	}
	if text := result.Content[0].(*sdk.TextContent).Text; result.IsError || !strings.Contains(text, want) {
		b.Fatalf("%s gave no %q: %.2000s", tool, want, text)
	}
}

func (c mcpClient) timeCall(b *testing.B, name, tool string, in input, want string) {
	b.Run(name+"/mcp/"+tool, func(b *testing.B) {
		for b.Loop() {
			c.call(b, tool, in, want)
		}
	})
}

func BenchmarkLedger(b *testing.B) {
	for _, orders := range []int{10, 10_000} {
		m, name, last := newMachine(b), fmt.Sprint(orders, " orders"), fmt.Sprint("A-", orders-1)
		apptest.FillLedger(b, m.home, orders)
		m.timeCommand(b, name+"/list", last, "orders", "list")
		m.timeCommand(b, name+"/json", last, "orders", "list", "--json")
		m.timeCommand(b, name+"/csv", last, "orders", "list", "--csv")
		m.timeCommand(b, name+"/mark", "A-0", "orders", "mark", "1", "placed")
		client := m.connect(b)
		client.call(b, "open_page", input{"url": apptest.ShopWithCart(b, 5).URL}, "Tools on this page: 2")
		client.timeCall(b, name, "checkout", input{}, "placed")
		_ = client.Close()
	}
}

func BenchmarkCart(b *testing.B) {
	for _, lines := range []int{5, 500} {
		m, name, site := newMachine(b), fmt.Sprint(lines, " lines"), apptest.ShopWithCart(b, lines)
		m.timeCommand(b, name+"/call", "placed", "call", site.URL, "--headless", "--auto-approve", "127.0.0.1", "get_cart", "{}", "checkout", "{}")
		client := m.connect(b)
		client.call(b, "open_page", input{"url": site.URL}, "Tools on this page: 2")
		client.timeCall(b, name, "get_cart", input{}, fmt.Sprint("Tea number ", lines-1))
		client.timeCall(b, name, "checkout", input{}, "placed")
		_ = client.Close()
	}
}

func BenchmarkDerivedTools(b *testing.B) {
	for _, products := range []int{10, 5000} {
		m, name, site := newMachine(b), fmt.Sprint(products, " products"), apptest.ShopWithoutTools(b, products)
		m.timeCommand(b, name+"/call", "Tea number 0", "call", site.URL, "--headless", "search_products", `{"query":"tea"}`)
		client := m.connect(b)
		client.call(b, "open_page", input{"url": site.URL}, "")
		visits := 0
		b.Run(name+"/mcp/open_page", func(b *testing.B) {
			for b.Loop() {
				visits++
				client.call(b, "open_page", input{"url": fmt.Sprint(site.URL, "/search?q=tea&page=", visits)}, "Tea shop")
			}
		})
		product := input{"product": site.URL + "/p/0"}
		client.timeCall(b, name, "search_products", input{"query": "tea"}, "Tea number 0")
		client.timeCall(b, name, "get_product", product, "7.50")
		client.timeCall(b, name, "add_to_cart", product, "Tea number 0")
		client.timeCall(b, name, "get_cart", input{}, "total")
		client.timeCall(b, name, "read_page", input{}, "Tea number 0")
		_ = client.Close()
	}
}
