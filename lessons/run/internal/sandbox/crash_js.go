package sandbox

// CauseOfDeath reads the Go runtime's last words. The line is for a Fatal ending.
func CauseOfDeath(lastWords string) (ending Ending, line string, ok bool) {
	return (&crashLog{text: []byte(lastWords)}).cause()
}
