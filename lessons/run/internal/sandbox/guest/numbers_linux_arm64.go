package guest

// Numbers that package syscall lacks.
const (
	auditArchitecture = 0xc00000b7
	sysSeccomp        = 277
	sysGetrandom      = 278
	sysRseq           = 293
)
