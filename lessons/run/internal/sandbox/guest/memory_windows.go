package guest

// capMemory has nothing to do: the parent's job object holds the cap.
func capMemory(int64) error { return nil }
