//go:build !linux

package app

// searchKeyring has nothing to add here: these keyrings ask for no password about an entry that they do not have.
func searchKeyring(string) presence { return entryUnknown }
