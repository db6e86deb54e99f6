package guest

// Numbers that package syscall lacks.
const (
	auditArchitecture = 0xc000003e
	sysSeccomp        = 317
	sysGetrandom      = 318
	sysRseq           = 334
)
