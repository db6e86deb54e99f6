package synth

import "strings"

// A template is Go with holes:
//
//	«int»      an expression of that type; «T» has one random type throughout
//	«type»     the name of that type
//	«@int»     something that can be assigned to
//	«$int»     a variable
//	«i»        an index from 0 to 3
//	«a»        a new name, the same throughout
//	«a:int»    that name, which later holes may use
//	«a=int»    the same, and statements after this one may use it too
//	«{}»       a block; «{loop}» may break or continue, «{func}» may return
//
// Slices have at least four items and every loop is bounded, so programs end.
// Where Go leaves the order of two panics open, a statement has only one.

func lines(text string) []string { return strings.Split(strings.TrimSpace(text), "\n") }

func words(text string) []string { return strings.Split(text, " ; ") }

var valueTypes = words("int ; int ; int ; int64 ; uint8 ; float64 ; bool ; string ; dir ; cell ; cell ; state ; []int ; [4]int ; any ; sized")

var globals = map[string][]string{
	"int": {"total"}, "int64": {"wide"}, "uint8": {"mask"}, "float64": {"ratio"}, "bool": {"found"}, "string": {"text"},
	"dir": {"facing"}, "cell": {"start"}, "state": {"best"}, "[]int": {"row"}, "[4]int": {"four"}, "any": {"anything"},
	"sized": {"shape"}, "*cell": {"cursor"}, "*int": {"counter"}, "func(int) int": {"twice"},
}

var literals = map[string][]string{
	"int":     words("0 ; 1 ; 2 ; 3 ; (-1) ; 7 ; 100 ; (7 / 2) ; (1 << 20) ; int(1e9)"),
	"int64":   words("int64(5) ; int64(-3) ; int64(1 << 40)"),
	"uint8":   words("uint8(1) ; byte('#') ; uint8(6)"),
	"float64": words("0.5 ; 3.0 ; (-1.25) ; 1e3"),
	"bool":    words("true ; false"),
	"string":  words(`"" ; "#." ; "미로" ; "go"`),
	"dir":     words("dir(0) ; dir(3)"),
	"cell":    words("(cell{}) ; (cell{1, 2})"),
	"any":     words("any(nil) ; any(1)"),
}

var places = map[string][]string{
	"int": words("«$[]int»[«i»] ; «@[4]int»[«i»] ; «@cell».r ; «@cell».c ; «$state».r ; (*«$*int») ; «$*cell».c ; " +
		"grid[«i»][«i»] ; world.dist[«i»][«i»]"),
	"uint8":  words("«$state».keys ; rows[«i»][«i»]"),
	"bool":   words("world.seen[«i»][«i»]"),
	"string": words("«$state».name"),
	"cell":   words("«$state».cell ; (*«$*cell»)"),
	"[4]int": words("grid[«i»] ; «$state».path"),
}

var expressions = map[string][]string{
	"int": words("(«int» + «int») ; («int» - «int») ; («@int» * «int») ; («int» / («int» | 1)) ; («int» % 5) ; («int» & «int») ; " +
		"(«int» ^ «int») ; («int» &^ «int») ; («@int» << «i») ; («@int» >> («uint8» & 7)) ; (-«@int») ; (^«int») ; int(«uint8») ; " +
		"int(«int64») ; whole(«float64») ; len(«string») ; len(«[]int») ; len(queue) ; len(dist) ; min(«int», «int») ; " +
		"max(«int», «int», «int») ; tick(«int») ; «func(int) int»(«int») ; dist[«cell»] ; «cell».size() ; «sized».size() ; «state».c ; " +
		"«[4]int»[«i»] ; «[]int»[«i»] ; sum(«int», «int») ; sum(«[]int»...) ; sum(split(«int»)) ; slices.Max(«[]int») ; " +
		"slices.Index(«[]int», «int») ; strings.Count(«string», «string») ; dr[«dir»&3]"),
	"int64": words("int64(«@int») ; («@int64» * «int64») ; («int64» + «int64») ; (int64(1) << («@uint8» & 63)) ; («int64» % 1000000007)"),
	"uint8": words("uint8(«@int») ; («@uint8» + «uint8») ; («@uint8» - 'a') ; («uint8» | 1<<«i») ; («uint8» &^ (1 << «i»)) ; " +
		`(^«uint8») ; («@uint8» * 37) ; («uint8» >> 1) ; («string» + "abcd")[«i»]`),
	"float64": words("float64(«int») ; («float64» + «float64») ; float64(«float64» * «float64») ; («float64» / 4) ; (-«float64») ; " +
		"min(«float64», «float64») ; float64(float32(«float64»))"),
	"bool": words("(«int» < «int») ; («int» >= «int») ; («int» == «int») ; («bool» && «bool») ; («bool» || «bool») ; (!«bool») ; " +
		"(«bool» != «bool») ; inside(«cell») ; («cell» == «cell») ; («state» != «state») ; («string» < «string») ; " +
		"(«uint8»&(1<<«i») != 0) ; («uint8» == '#') ; («float64» <= «float64») ; («[4]int» == «[4]int») ; («any» == «any») ; " +
		"(«*cell» == «*cell») ; (list == nil) ; slices.Contains(«[]int», «int») ; («int64» > «int64»)"),
	"string": words(`short(«string» + «string») ; short(fmt.Sprint(«T»)) ; «dir».String() ; string(rune('a' + «i»)) ; ` +
		`string(rows[«i»]) ; strings.ToUpper(«string») ; fmt.Sprintf("%3d", «int») ; max(«string», «string»)`),
	"dir":   words("dir(«@int») ; ((«@dir» + 1) % 4) ; dir(«uint8»)"),
	"cell":  words("(cell{«int», «int»}) ; (cell{c: «int»}) ; «cell».step(«dir») ; cell.step(«cell», «dir») ; «state».cell ; (*«*cell»)"),
	"state": words("(state{«cell», «uint8», «[4]int», «string»}) ; (state{cell: «cell»}) ; (state{keys: «uint8», name: «string»})"),
	"[]int": words("([]int{«int», «int», 2, «int»}) ; make([]int, 4+«i») ; «@[4]int»[:] ; append(«[]int»[:4:4], «int») ; " +
		"slices.Clone(«[]int») ; «[]int»[:4] ; world.dist[«i»][:4]"),
	"[4]int":        words("([4]int{«int», «int»}) ; ([...]int{3: «int»}) ; [4]int(«[]int») ; «state».path"),
	"any":           words("any(«int») ; any(«cell») ; any(«dir») ; any(«string») ; any(«uint8») ; any(«sized»)"),
	"sized":         words("sized(«cell») ; sized(«dir») ; sized(«state»)"),
	"*cell":         words("(&«@cell») ; (&cell{«int», «int»}) ; new(cell)"),
	"*int":          words("(&«@int») ; new(«int»)"),
	"func(int) int": words("tick ; (func(«a:int» int) int { return «int» })"),
}

var simpleStatements = lines(`
«@T» = «T»
«@T» = «T»
«@int» = «int»
«a» := «T»; _ = «a=T»
«a» := «T»; _ = «a=T»
«a» := «int»; _ = «a=int»
var «a» «type»; _ = «a»; if «bool» { «a» = «T» }; fmt.Println(«a»)
«a», «b» := «T», «int»; _, _ = «a=T», «b=int»
«a» := «int»; «a», «b» := «int», «a»; _, _ = «a=int», «b=int»
«a» := «*cell»; _ = «a=*cell»
«a» := «*int»; _ = «a=*int»
«a» := «func(int) int»; _ = «a=func(int) int»
«$*cell» = «*cell»
«@int» += «int»
«@int» *= «int»
«@int» <<= 1
«@int»++
«@uint8» |= 1 << «i»
«@uint8»--
«@float64» += «float64»
«@string» += "x"
«@T», «@T» = «T», «T»
«@T», «@int», «@cell» = «T», «int», «cell»
«a», «b» := &«@T», &«@T»; *«a», *«b» = *«b», *«a»
«$int», «$[]int»[«$int»&3] = «int», «int»
«@int», «@int» = split(«int»)
«@int», «@bool» = dist[«cell»]
«@cell», «@bool» = «any».(cell)
«@state», «@bool» = pile.pop()
dist[«cell»] = «int»
dist[«cell»]++
dist[«cell»], _ = split(«int»)
delete(dist, «cell»)
queue = append(queue, «cell», «cell»)
queue, «@int» = append(queue, «cell»), «int»
if len(queue) > 0 { «@cell», queue = queue[0], queue[1:] }
list = &node{«cell», list}
if list != nil { list, «@cell» = list.next, list.at }
pile.push(«state»)
«@cell».move(«int»)
«a» := «cell».size; «@cell» = «cell»; «@int» = «a»()
copy(«[]int», «[]int»[1:])
clear(«[]int»)
«a» := «[]int»; _ = append(«a»[:1], «a»[«i»], «@int», «a»[1])
if «bool» { list = nil }
slices.Reverse(«[]int»)
sort.Ints(«[]int»)
slices.SortFunc(queue, byRow)
fmt.Println(«T», «int», «bool»)
fmt.Println(«T»)
fmt.Printf("%v|%+v|%#v|%T|%4v\n", «T», «T», «T», «T», «T»)
defer fmt.Println(«T», «int»)
defer «@cell».move(«int»)
«$int» = total + bump()
fmt.Println(total, len(queue), bump(), total)
total += bump()`)

var riskyStatements = lines(`
«@int» = «$[]int»[«int»%6]
«$[]int»[«int»%6] = «int»
«@int» = «int» / («$int» % 3)
«@int» = grid[«i»][«$int»%5]
«@cell» = queue[0]
«@cell» = list.next.at
«@int» = «any».(int)
fmt.Println(«$string»[«$int»&1:«$int»&3])
if «bool» { panic(«string») }`)

// The rest have blocks. A block's statements and its last brace each get a line.
var compoundStatements = lines(`
if «bool» «{}»
if «bool» «{}» else «{}»
if «a» := «int»; «a:int» > «int» «{}» else if «bool» «{}»
if «a», «b» := dist[«cell»]; «b:bool» && «a:int» != 0 «{}»
for «a» := 0; «a» < 3; «a»++ { «b» := «a»; _ = «b:int»; «{loop}» }
for «a» := range «i» { _ = «a:int»; «{loop}» }
for «a», «b» := range «[]int» { _, _ = «a:int», «b:int»; «{loop}» }
for «a», «b» := range «[4]int» { _, _ = «a:int», «b:int»; «{loop}» }
for «$int», «@int» = range «[4]int» «{loop}»
for «a», «b» := range short(«string») { total += int(«b») + «a:int»; «{loop}» }
for «a», «b» := range around(«cell») { _, _ = «a:dir», «b:cell»; «{loop}» }
for «a», «b» := range slices.SortedFunc(maps.Keys(dist), byRow) { if «a» > 2 { break }; _ = «b:cell»; «{loop}» }
for «a» := 0; len(queue) > 0 && «a» < 3; «a»++ { «b» := queue[0]; queue = queue[1:]; _ = «b:cell»; «{loop}» }
«a»: for range 2 { for «b» := range 3 { if «b:int» > «int» { continue «a» }; if «bool» { break «a» }; «{loop}» } }
{ «a» := 0; «b»: «a»++; «{}»; if «a» < 2 { goto «b» } }
switch «int» & 3 { case 0, «$int»: «{}»; fallthrough; default: «{}»; case 2: «{}» }
switch «a» := «T»; { case «bool», «bool»: _ = «a:T»; «{}»; case «bool»: «{}» }
switch «cell» { case «cell», «cell»: «{}»; default: «{}» }
switch total { case bump(): «{}» }
switch «a» := «any».(type) { case nil, string: _ = «a»; «{}»; case sized: total += «a».size(); case int: _ = «a:int»; «{}» }
«a» := func(«b:int» int) («c:int» int) «{func}»; _ = «a»; «@int» = «a»(«int»); «a»(«int»)
var «a» func(int) int; «a» = func(«b» int) («c:int» int) { if «b» > 0 { «c» = «a»(«b» - 1) }; «{func}» }; «a»(«i»)
var «a» []func(); for «b» := 0; «b» < 2; «b»++ { «a» = append(«a», func() { fmt.Println(«b», «T»); «b»++ }) }; for _, «c» := range «a» { «c»(); «c»() }
«b» := «T»; defer func(«a:T» «type») «{func}»(«b»)
func() { defer func() { fmt.Println(«T») }(); «{func}» }()`)
