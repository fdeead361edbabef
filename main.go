// Chaperone is a desktop companion for Chromium that uses the tools of web pages for you, and asks before anything
// consequential.
package main

import (
	"os"

	"chaperone/app/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
