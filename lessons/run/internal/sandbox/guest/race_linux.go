//go:build race

package guest

// The race detector maps nearly three bytes of its own for each byte of heap.
func init() { spacePerByte = 4 }
