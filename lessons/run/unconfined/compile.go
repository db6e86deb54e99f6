package unconfined

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/mazebook/mazebook/lessons/internal/textfile"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// A CompileError is what a compiler said about a file that it refused.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return e.Output }

type language struct {
	name string
	// slowness multiplies the default time limit, as judges do.
	slowness time.Duration
	compile  func(p *Program, ctx context.Context, source []byte) error
}

var (
	cpp       = language{"C++", 1, (*Program).compileCPP}
	languages = map[string]language{
		".py":   {"Python", 3, (*Program).compilePython},
		".java": {"Java", 2, (*Program).compileJava},
		".cpp":  cpp, ".cc": cpp, ".cxx": cpp,
	}
)

func languageOf(file string) language { return languages[strings.ToLower(filepath.Ext(file))] }

// Knows reports whether a file's name is that of Python, Java or C++.
func Knows(file string) bool { return languageOf(file).compile != nil }

// Compile gets a file ready with the tools on PATH. A Time of 0 in the limits is
// the language's default. The error is a *[CompileError] if the file is at fault.
func Compile(ctx context.Context, file string, limits run.Limits) (*Program, error) {
	lang := languageOf(file)
	if lang.compile == nil {
		return nil, fmt.Errorf("%s is not a .py, .java or .cpp file", file)
	}
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	limits.Time = cmp.Or(limits.Time, lang.slowness*run.DefaultLimits().Time)
	p := &Program{Name: lang.name, limits: limits, file: file}
	if p.dir, err = os.MkdirTemp("", "mazebook-program-"); err != nil {
		return nil, err
	}
	if err := lang.compile(p, ctx, source); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// saveCopy saves the source in UTF-8 with no byte order mark, which every tool reads.
func (p *Program) saveCopy(name string, source []byte) error {
	source, _ = textfile.Decode(source)
	p.compiled = filepath.Join(p.dir, name)
	return os.WriteFile(p.compiled, bytes.TrimPrefix(source, []byte("\uFEFF")), 0o600)
}

// tool returns a tool's standard output or, if it fails, a *CompileError.
func (p *Program) tool(ctx context.Context, path string, args ...string) (string, error) {
	limits := sandbox.Limits{Time: 2 * time.Minute, Output: 64 << 10}
	command := sandbox.Command{Path: path, Args: args, Env: append([]string{"TMPDIR=" + p.dir}, p.command.Env...)}
	outcome, state, err := command.Run(ctx, "", limits)
	switch {
	case err != nil:
		return "", err
	case outcome.Status == sandbox.TimeLimit:
		return "", fmt.Errorf("%s did not finish in %v", filepath.Base(path), limits.Time)
	case !state.Success():
		return "", &CompileError{strings.TrimRight(p.asUsers(append(outcome.Stdout, outcome.Stderr...)), "\n")}
	}
	return strings.TrimSpace(string(outcome.Stdout)), nil
}

// findTool returns the first of these tools that works, and what it printed.
// Windows and macOS come with stand-ins, which only offer to install the real one.
func (p *Program) findTool(ctx context.Context, install string, names []string, args ...string) (path, output string, err error) {
	var broken string
	for _, name := range names {
		if path, err = exec.LookPath(name); err != nil {
			continue
		}
		if output, err = p.tool(ctx, path, args...); err == nil || ctx.Err() != nil {
			return path, output, err
		}
		broken += fmt.Sprintf("\n%s does not work: %.300s", path, err)
	}
	return "", "", fmt.Errorf("%s needs %s on PATH: install %s, or give a command after --%s", p.file, strings.Join(names, " or "), install, broken)
}

var declaresEncoding = regexp.MustCompile(`^(.*\n)?[ \t]*#.*coding[:=]`)

func (p *Program) compilePython(ctx context.Context, source []byte) error {
	p.command.Env = []string{"PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1"}
	// The interpreter itself starts faster than a launcher or a version manager's script.
	const whereIsPython3 = "import sys; assert sys.version_info[0] > 2, 'it is Python 2'; print(sys.executable)"
	found, python, err := p.findTool(ctx, "Python 3", []string{"python3", "python", "py"}, "-I", "-X", "utf8", "-c", whereIsPython3)
	if err != nil {
		return err
	}
	// It runs where it is, beside what it imports, unless Python cannot read it there.
	if _, encoding := textfile.Decode(source); encoding != "" && !declaresEncoding.Match(source) {
		p.command.Env = append(p.command.Env, "PYTHONPATH="+filepath.Dir(p.file))
		err = p.saveCopy("main.py", source)
	} else {
		p.compiled, err = filepath.Abs(p.file)
	}
	if err != nil {
		return err
	}
	p.command.Path, p.command.Args = cmp.Or(python, found), []string{p.compiled}
	const checkSyntax = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
	_, err = p.tool(ctx, p.command.Path, "-I", "-X", "utf8", "-c", checkSyntax, p.compiled)
	return err
}

func (p *Program) compileCPP(ctx context.Context, source []byte) error {
	compiler, _, err := p.findTool(ctx, "a C++ compiler", []string{"g++", "clang++", "c++"}, "--version")
	if err == nil {
		err = p.saveCopy("main.cpp", source)
	}
	if err != nil {
		return err
	}
	p.command.Path = filepath.Join(p.dir, "main.exe")
	args := []string{"-O2", "-DONLINE_JUDGE", "-iquote", filepath.Dir(p.file), "-o", p.command.Path, p.compiled}
	const pageMask = 64<<10 - 1
	switch stack := min(p.limits.Memory/4, 256<<20) &^ pageMask; runtime.GOOS {
	case "windows":
		args = append(args, "-static", fmt.Sprintf("-Wl,--stack,%d", stack))
	case "darwin":
		args = append(args, fmt.Sprintf("-Wl,-stack_size,%#x", stack))
	}
	// Most judges have C++17, and C++20 refuses some of what is written for it.
	_, err = p.tool(ctx, compiler, append(args, "-std=gnu++17")...)
	if _, refused := err.(*CompileError); refused {
		if _, newer := p.tool(ctx, compiler, append(args, "-std=gnu++20")...); newer == nil {
			return nil
		}
	}
	return err
}

var (
	// javaText matches comments and literals, whose words and braces are not code.
	javaText        = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'`)
	javaPublicClass = regexp.MustCompile(`\bpublic\s+(?:[\w-]+\s+)*?(?:class|enum|interface|record)\s+([\pL\pN_$]+)`)
)

// publicClass returns the class after which javac wants the file named.
func publicClass(source []byte) string {
	source, _ = textfile.Decode(source)
	code := javaText.ReplaceAllString(string(source), " ")
	for _, match := range javaPublicClass.FindAllStringSubmatchIndex(code, -1) {
		if before := code[:match[0]]; strings.Count(before, "{") == strings.Count(before, "}") {
			return code[match[2]:match[3]]
		}
	}
	return "Main"
}

func (p *Program) compileJava(ctx context.Context, source []byte) error {
	javac, _, err := p.findTool(ctx, "a JDK", []string{"javac"}, "-J-XX:TieredStopAtLevel=1", "-version")
	if err != nil {
		return err
	}
	// The java on PATH may be an older one, which cannot run what this javac makes.
	real, _ := filepath.EvalSymlinks(javac)
	if p.command.Path, err = exec.LookPath(filepath.Join(filepath.Dir(real), "java")); err != nil {
		if p.command.Path, _, err = p.findTool(ctx, "a JDK", []string{"java"}, "-version"); err != nil {
			return err
		}
	}
	public := publicClass(source)
	if err := p.saveCopy(public+".java", source); err != nil {
		return err
	}
	if _, err := p.tool(ctx, javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Duser.language=en", "-encoding", "UTF-8",
		"-nowarn", "-proc:none", "-cp", p.dir, "-sourcepath", filepath.Dir(p.file), "-d", p.dir, p.compiled); err != nil {
		return err
	}
	class := mainClass(os.DirFS(p.dir), public)
	if class == "" {
		return &CompileError{p.file + ": no class has a main method: add public static void main(String[] args)"}
	}
	p.capsOwnMemory = true
	p.command.Args = []string{
		fmt.Sprintf("-Xmx%dk", p.limits.Memory>>10), fmt.Sprintf("-Xss%dk", min(p.limits.Memory/4, 256<<20)>>10),
		"-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-cp", p.dir, class,
	}
	return nil
}

// mainClass returns the compiled class that has a main method, by choice the one of this name.
func mainClass(classes fs.FS, choice string) string {
	var found []string
	_ = fs.WalkDir(classes, ".", func(file string, _ fs.DirEntry, _ error) error {
		if name, ok := strings.CutSuffix(file, ".class"); ok {
			const nameMain = "\x01\x00\x04main" // as a class file's constants have it
			if class, _ := fs.ReadFile(classes, file); bytes.Contains(class, []byte(nameMain)) {
				found = append(found, strings.ReplaceAll(name, "/", "."))
			}
		}
		return nil
	})
	if len(found) == 0 {
		return ""
	}
	return found[max(0, slices.IndexFunc(found, func(name string) bool { return strings.HasSuffix("."+name, "."+choice) }))]
}
