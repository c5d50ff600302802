// Command generate writes the kernel's AVX2 assembly, with avo. It is a module of its own, so that building the
// program doesn't fetch avo. Run it by go generate in the folder above.
//
// Every function takes whole groups of four float64s at any alignment, and does the same arithmetic in the same
// order as its twin in Go. None uses a fused multiply-add.
package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat the kernel's constants. Its tests fail if they differ.
const (
	groupSize    = 4
	layerBits    = 11
	fractionBits = 52
	expTerms     = 14
)

// Sizes in bytes.
const (
	valueSize    = 8
	registerSize = groupSize * valueSize
)

// Predicates of VCMPPD.
const (
	notLess     = U8(0x15)
	lessOrEqual = U8(0x12)
)

func main() {
	draw()
	fold()
	exponentiate()
	roots()
	sum()
	sumPairs()
	split()
	Generate()
}

// whileLess repeats body while a counter is under its end.
func whileLess(name string, counter, end reg.Register, body func()) {
	JMP(LabelRef(name + "Test"))
	Label(name)
	body()
	Label(name + "Test")
	CMPQ(counter, end)
	JL(LabelRef(name))
}

// eachGroup repeats body, with row at the start of each group of a slice.
func eachGroup(slice string, row reg.Register, body func()) {
	length := Load(Param(slice).Len(), GP64())
	XORQ(row, row)
	whileLess("group", row, length, func() {
		body()
		ADDQ(U8(groupSize), row)
	})
}

// element addresses a slice parameter at an index.
func element(slice string, index reg.Register) Mem {
	return Mem{Base: Load(Param(slice).Base(), GP64()), Index: index, Scale: valueSize}
}

// parameter puts a parameter of eight bytes in every lane.
func parameter(name string) reg.VecVirtual {
	value, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return broadcast(value.Addr)
}

// constant puts 64 bits in every lane.
func constant(name string, bits uint64) reg.VecVirtual { return broadcast(ConstData(name, U64(bits))) }

func broadcast(from Mem) reg.VecVirtual {
	lanes := YMM()
	VBROADCASTSD(from, lanes)
	return lanes
}

func load(from Mem) reg.VecVirtual {
	lanes := YMM()
	VMOVUPD(from, lanes)
	return lanes
}

// apply returns a new register that holds a OP b.
func apply(instruction func(...Op), a, b Op) reg.VecVirtual {
	result := YMM()
	instruction(b, a, result)
	return result
}

func leave() {
	VZEROUPPER()
	RET()
}

// lead is how many values the generators run ahead of the tries. Their chain of steps then overlaps with the tries'
// loads, and a word has long been stored when it is read.
const lead = 32

func draw() {
	TEXT("drawAVX2", NOSPLIT, "func(state *[4][4]uint64, widths *float64, out []float64, unsettled *uint16) int")
	Comment("Fills out with draws, but leaves as a word each that needs settling. Lists the groups that have any,",
		"as 16 times the group's start plus a bit for each such lane, and returns how many there are.")
	stored := Mem{Base: Load(Param("state"), GP64())}
	var state [4]reg.VecVirtual
	for i := range state {
		state[i] = load(stored.Offset(i * registerSize))
	}
	tries, ahead := newTries(), GP64()
	length := Load(Param("out").Len(), GP64())
	XORQ(ahead, ahead)
	generate := func() {
		VMOVDQU(xoshiro(state), tries.words.Idx(ahead, valueSize))
		ADDQ(U8(groupSize), ahead)
	}

	start := GP64()
	MOVQ(U32(lead), start)
	CMPQ(length, start)
	CMOVQLT(length, start)
	whileLess("first", ahead, start, generate)
	whileLess("both", ahead, length, func() {
		generate()
		tries.next("both")
	})
	whileLess("last", tries.row, length, func() { tries.next("last") })

	for i := range state {
		VMOVDQU(state[i], stored.Offset(i*registerSize))
	}
	Store(tries.listed, ReturnIndex(0))
	leave()
	tries.list("both")
	tries.list("last")
}

// tries is the registers of a loop that turns words into draws.
type tries struct {
	widths, shift, row, listed         reg.Register
	words, unsettled                   Mem
	three, fractionMask, magnitudeMask reg.VecVirtual
	x, outside                         reg.VecVirtual
}

func newTries() *tries {
	t := &tries{shift: GP64(), row: GP64(), listed: GP64(), x: YMM(), outside: YMM()}
	t.widths = Load(Param("widths"), GP64())
	MOVQ(U32(64-layerBits), t.shift)
	XORQ(t.row, t.row)
	XORQ(t.listed, t.listed)
	t.words = element("out", t.row)
	t.unsettled = Mem{Base: Load(Param("unsettled"), GP64()), Index: t.listed, Scale: 2}
	t.three = constant("three", math.Float64bits(3))
	t.fractionMask = constant("fractionMask", 1<<fractionBits-1)
	t.magnitudeMask = constant("magnitudeMask", math.MaxInt64)
	return t
}

// next tries a group. If some of it needs settling, it goes by way of the loop's [tries.list].
func (t *tries) next(loop string) {
	even, odd := t.widthsOfLanes(0), t.widthsOfLanes(1)
	width, widthAbove := apply(VUNPCKLPD, even, odd), apply(VUNPCKHPD, even, odd)
	Comment("The bits of 3 give the fraction an exponent and flip its sign bit, which makes 3 + place.")
	place := apply(VSUBPD, apply(VXORPD, apply(VANDPD, t.fractionMask, t.words), t.three), t.three)
	VMULPD(width, place, t.x)
	VCMPPD(notLess, widthAbove, apply(VANDPD, t.x, t.magnitudeMask), t.outside)
	VTESTPD(t.outside, t.outside)
	JNE(LabelRef(loop + "List"))
	Label(loop + "Store")
	VMOVUPD(t.x, t.words)
	ADDQ(U8(groupSize), t.row)
}

// list is the rare path, which lies outside its loop.
func (t *tries) list(loop string) {
	Label(loop + "List")
	VBLENDVPD(t.outside, t.words, t.x, t.x)
	lanes, entry := GP64(), GP64()
	VMOVMSKPD(t.outside, lanes.As32())
	IMUL3Q(U8(1<<groupSize), t.row, entry)
	ORQ(lanes, entry)
	MOVW(entry.As16(), t.unsettled)
	INCQ(t.listed)
	JMP(LabelRef(loop + "Store"))
}

// xoshiro steps xoshiro256+ in every lane, and returns its output.
func xoshiro(state [4]reg.VecVirtual) reg.VecVirtual {
	a, b, c, d := state[0], state[1], state[2], state[3]
	word := apply(VPADDQ, a, d)
	shifted := apply(VPSLLQ, b, U8(17))
	VPXOR(a, c, c)
	VPXOR(b, d, d)
	VPXOR(c, b, b)
	VPXOR(d, a, a)
	VPXOR(shifted, c, c)
	wrapped := apply(VPSRLQ, d, U8(64-45))
	VPSLLQ(U8(45), d, d)
	VPOR(wrapped, d, d)
	return word
}

// widthsOfLanes loads the width of a layer and of the one above it, for a lane and for the lane two further on.
// Plain loads are quicker than a gather.
func (t *tries) widthsOfLanes(lane int) reg.VecVirtual {
	widthOf := func(lane int) Mem {
		layer := GP64()
		SHRXQ(t.shift, t.words.Offset(lane*valueSize), layer)
		return Mem{Base: t.widths, Index: layer, Scale: valueSize}
	}
	both := YMM()
	VMOVUPD(widthOf(lane), both.AsX())
	VINSERTF128(U8(1), widthOf(lane+2), both, both)
	return both
}

// lanesWhere returns a bit for each lane in which a comparison holds.
func lanesWhere(a reg.VecVirtual, predicate U8, b Op) reg.GPVirtual {
	holds, set := YMM(), GP64()
	VCMPPD(predicate, b, a, holds)
	VMOVMSKPD(holds, set.As32())
	return set
}

func fold() {
	TEXT("foldAVX2", NOSPLIT, "func(x []float64)")
	Comment("Replaces each x with |x| - 1.")
	notSign, one := constant("notSign", math.MaxInt64), constant("one", math.Float64bits(1))
	row := GP64()
	x := element("x", row)
	eachGroup("x", row, func() { VMOVUPD(apply(VSUBPD, apply(VANDPD, notSign, x), one), x) })
	leave()
}

func exponentiate() {
	TEXT("exponentiateAVX2", NOSPLIT, "func(x []float64, terms *[14]float64, scale, shift float64)")
	Comment("Replaces each x with exp(x)*scale - shift.")
	terms := Mem{Base: Load(Param("terms"), GP64())}
	term := func(i int) reg.VecVirtual { return broadcast(terms.Offset(i * valueSize)) }
	scale, shift := parameter("scale"), parameter("shift")
	log2E, ln2 := constant("log2E", math.Float64bits(math.Log2E)), constant("ln2", math.Float64bits(math.Ln2))
	rounder := constant("rounder", math.Float64bits(0x1.8p52))
	row := GP64()
	x := element("x", row)

	eachGroup("x", row, func() {
		power := apply(VMULPD, log2E, x)
		rounded := apply(VADDPD, power, rounder)
		rest := apply(VMULPD, apply(VSUBPD, power, apply(VSUBPD, rounded, rounder)), ln2)
		square := apply(VMULPD, rest, rest)
		even, odd := term(expTerms-2), term(expTerms-1)
		for i := expTerms - 4; i >= 0; i -= 2 {
			even = apply(VADDPD, apply(VMULPD, even, square), term(i))
			odd = apply(VADDPD, apply(VMULPD, odd, square), term(i+1))
		}
		series := apply(VADDPD, even, apply(VMULPD, odd, rest))
		exp := apply(VPADDQ, series, apply(VPSLLQ, rounded, U8(fractionBits)))
		VMOVUPD(apply(VSUBPD, apply(VMULPD, exp, scale), shift), x)
	})
	leave()
}

func roots() {
	TEXT("rootsAVX2", NOSPLIT, "func(out, x []float64)")
	row := GP64()
	out, x := element("out", row), element("x", row)
	eachGroup("x", row, func() {
		root := YMM()
		VSQRTPD(x, root)
		VMOVUPD(root, out)
	})
	leave()
}

func sum() {
	TEXT("sumAVX2", NOSPLIT, "func(x []float64) (sum, squares float64)")
	sumColumns([]string{"x"}, 2, func(v []reg.VecVirtual) []reg.VecVirtual {
		return append(v, apply(VMULPD, v[0], v[0]))
	})
}

func sumPairs() {
	TEXT("sumPairsAVX2", NOSPLIT, "func(x, y []float64) (sumX, sumY, xx, xy, yy float64)")
	sumColumns([]string{"x", "y"}, 5, func(v []reg.VecVirtual) []reg.VecVirtual {
		x, y := v[0], v[1]
		return append(v, apply(VMULPD, x, x), apply(VMULPD, x, y), apply(VMULPD, y, y))
	})
}

// sumColumns is the body of a function that returns the total of each term over the rows of some slices.
func sumColumns(slices []string, results int, terms func(values []reg.VecVirtual) []reg.VecVirtual) {
	row := GP64()
	var columns []Mem
	for _, slice := range slices {
		columns = append(columns, element(slice, row))
	}
	totals := make([]reg.VecVirtual, results)
	for i := range totals {
		totals[i] = YMM()
		VXORPD(totals[i], totals[i], totals[i])
	}

	eachGroup(slices[0], row, func() {
		var values []reg.VecVirtual
		for _, column := range columns {
			values = append(values, load(column))
		}
		for i, term := range terms(values) {
			VADDPD(term, totals[i], totals[i])
		}
	})

	Comment("Adds the lanes as (0 + 2) + (1 + 3).")
	for _, total := range totals {
		high := XMM()
		VEXTRACTF128(U8(1), total, high)
		VADDPD(high, total.AsX(), total.AsX())
		VHADDPD(total.AsX(), total.AsX(), total.AsX())
	}
	VZEROUPPER()
	for i, total := range totals {
		Store(total.AsX(), ReturnIndex(i))
	}
	RET()
}

func split() {
	TEXT("splitAVX2", NOSPLIT,
		"func(intercept, onZ, onE float64, packings *[16][8]uint32, z, e, thresholds, missingZ []float64) int")
	Comment("Packs the observed rows at the front of z and e, and the others in missingZ. Returns how many are observed.")
	intercept, onZ, onE := parameter("intercept"), parameter("onZ"), parameter("onE")
	packings := Load(Param("packings"), GP64())
	packing := func(set reg.GPVirtual) reg.VecVirtual {
		offset := GP64()
		IMUL3Q(U8(registerSize), set, offset)
		return load(Mem{Base: packings, Index: offset, Scale: 1})
	}
	row, observed, missing := GP64(), GP64(), GP64()
	XORQ(observed, observed)
	XORQ(missing, missing)
	z, e, thresholds := element("z", row), element("e", row), element("thresholds", row)
	missingZ := element("missingZ", missing)

	eachGroup("z", row, func() {
		rowZ, rowE := load(z), load(e)
		score := apply(VADDPD, intercept, apply(VMULPD, onZ, rowZ))
		score = apply(VADDPD, score, apply(VMULPD, onE, rowE))
		set, count := lanesWhere(score, lessOrEqual, thresholds), GP64()

		Comment("A store of four reaches no further than this group, which has been read.")
		shuffle := packing(set)
		VMOVUPD(apply(VPERMPS, shuffle, rowZ), z.Idx(observed, valueSize))
		VMOVUPD(apply(VPERMPS, shuffle, rowE), e.Idx(observed, valueSize))
		POPCNTQ(set, count)
		ADDQ(count, observed)

		XORQ(U8(1<<groupSize-1), set)
		VMOVUPD(apply(VPERMPS, packing(set), rowZ), missingZ)
		POPCNTQ(set, count)
		ADDQ(count, missing)
	})
	Store(observed, ReturnIndex(0))
	leave()
}
