package host

func forJSON(x any) any { return bare(x) }
