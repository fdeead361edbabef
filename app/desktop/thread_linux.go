//go:build desktop || dev || bindings

package desktop

/*
#cgo pkg-config: glib-2.0
#include <glib.h>
extern gboolean runOnMainThread(gpointer);
*/
import "C"

var mainThreadWork = make(chan func(), 1)

// onMainThread queues work behind Wails' own for GTK's thread. Wails resizes the window on whichever thread asks,
// and GTK then loses a resize now and again.
func onMainThread(work func()) {
	mainThreadWork <- work
	C.g_idle_add(C.GSourceFunc(C.runOnMainThread), nil)
}

//export runOnMainThread
func runOnMainThread(C.gpointer) C.gboolean {
	(<-mainThreadWork)()
	return C.G_SOURCE_REMOVE
}
