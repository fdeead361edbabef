//go:build (desktop || dev || bindings) && !linux

package desktop

// onMainThread has nothing to do here, where Wails changes threads itself.
func onMainThread(work func()) { work() }
