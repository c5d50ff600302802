#include "go_asm.h"
#include "textflag.h"

// Every function takes groups of four float64s at any alignment, and does the same arithmetic in the same order
// as its twin in Go. None uses a fused multiply-add. Operands are in Go's order: VSUBPD b, a, c sets c = a − b.

// Predicates of VCMPPD.
#define ORDERED          $0x07
#define NOT_LESS         $0x15
#define LESS_OR_EQUAL    $0x12
#define GREATER_OR_EQUAL $0x1d

#define NOT_SIGN $0x7fffffffffffffff

// CONSTANT puts 64 bits in every lane of Y, whose low half is X.
#define CONSTANT(bits, X, Y) \
	MOVQ         bits, R11 \
	VMOVQ        R11, X \
	VPBROADCASTQ X, Y

// The code between EACH_GROUP and NEXT_GROUP runs with AX at the start of each group of CX values.
#define EACH_GROUP \
	XORQ AX, AX \
	JMP  test \
group:

#define NEXT_GROUP \
	ADDQ $4, AX \
test: \
	CMPQ AX, CX \
	JL   group

// GENERATE steps xoshiro256+ in every lane of Y0 to Y3, and stores the words at out[R9].
#define GENERATE \
	VPADDQ  Y3, Y0, Y4 \
	VPSLLQ  $17, Y1, Y5 \
	VPXOR   Y0, Y2, Y2 \
	VPXOR   Y1, Y3, Y3 \
	VPXOR   Y2, Y1, Y1 \
	VPXOR   Y3, Y0, Y0 \
	VPXOR   Y5, Y2, Y2 \
	VPSRLQ  $(64-45), Y3, Y5 \
	VPSLLQ  $45, Y3, Y3 \
	VPOR    Y5, Y3, Y3 \
	VMOVDQU Y4, (DI)(R9*8) \
	ADDQ    $4, R9

// WIDTHS loads the width of a word's layer and of the one above it, for the words at two offsets from out[DX].
// Plain loads are quicker than a gather.
#define WIDTHS(low, high, X, Y) \
	SHRXQ       CX, low(DI)(DX*8), R11 \
	VMOVUPD     (SI)(R11*8), X \
	SHRXQ       CX, high(DI)(DX*8), R11 \
	VINSERTF128 $1, (SI)(R11*8), Y, Y

// TRY turns the words at out[DX] into draws, as ziggurat.try does. The bits of 3.0 give a word's fraction an exponent
// and flip its sign bit, which makes 3 + place. If a draw needs settling, it goes to the label list, and LIST comes back.
#define TRY(list, store) \
	WIDTHS(0, 16, X9, Y9) \
	WIDTHS(8, 24, X10, Y10) \
	VUNPCKLPD Y10, Y9, Y4 \
	VUNPCKHPD Y10, Y9, Y5 \
	VANDPD    (DI)(DX*8), Y7, Y9 \
	VXORPD    Y6, Y9, Y9 \
	VSUBPD    Y6, Y9, Y9 \
	VMULPD    Y4, Y9, Y9 \
	VANDPD    Y8, Y9, Y10 \
	VCMPPD    NOT_LESS, Y5, Y10, Y10 \
	VMOVMSKPD Y10, R11 \
	TESTL     R11, R11 \
	JNE       list \
store: \
	VMOVUPD   Y9, (DI)(DX*8) \
	ADDQ      $4, DX

// LIST keeps the word in each lane that needs settling, and lists the group. R11 has a bit for each such lane.
#define LIST(list, store) \
list: \
	VBLENDVPD Y10, (DI)(DX*8), Y9, Y9 \
	IMUL3Q    $16, DX, R12 \
	ORQ       R11, R12 \
	MOVW      R12, (R8)(BX*2) \
	INCQ      BX \
	JMP       store

// The generators, at R9, run 32 values ahead of the tries, at DX. Their chain of steps then overlaps with the tries'
// loads, and a word has long been stored when it is read.
TEXT ·drawAVX2(SB), NOSPLIT, $0-56
	MOVQ    state+0(FP), AX
	MOVQ    widths+8(FP), SI
	MOVQ    out_base+16(FP), DI
	MOVQ    out_len+24(FP), R10
	MOVQ    unsettled+40(FP), R8
	VMOVDQU (AX), Y0
	VMOVDQU 32(AX), Y1
	VMOVDQU 64(AX), Y2
	VMOVDQU 96(AX), Y3
	CONSTANT($0x4008000000000000, X6, Y6) // 3.0
	CONSTANT($((1<<const_fractionBits)-1), X7, Y7)
	CONSTANT(NOT_SIGN, X8, Y8)
	MOVQ    $(64-const_layerBits), CX
	XORQ    BX, BX
	XORQ    DX, DX
	XORQ    R9, R9

lead:
	CMPQ R9, R10
	JGE  lastTest
	GENERATE
	CMPQ R9, $32
	JL   lead
	JMP  bothTest
	PCALIGN $32

both:
	GENERATE
	TRY(bothList, bothStore)

bothTest:
	CMPQ R9, R10
	JL   both

last:
	TRY(lastList, lastStore)

lastTest:
	CMPQ    DX, R10
	JL      last
	VMOVDQU Y0, (AX)
	VMOVDQU Y1, 32(AX)
	VMOVDQU Y2, 64(AX)
	VMOVDQU Y3, 96(AX)
	MOVQ    BX, ret+48(FP)
	VZEROUPPER
	RET

	LIST(bothList, bothStore)
	LIST(lastList, lastStore)

TEXT ·foldAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	CONSTANT(NOT_SIGN, X0, Y0)
	CONSTANT($0x3ff0000000000000, X1, Y1) // 1.0
	EACH_GROUP
	VANDPD  (SI)(AX*8), Y0, Y2
	VSUBPD  Y1, Y2, Y2
	VMOVUPD Y2, (SI)(AX*8)
	NEXT_GROUP
	VZEROUPPER
	RET

// TERMS is a step of Horner's rule, in Y8 = r², for the even terms in Y9 and the odd ones in Y10.
#define TERMS(i) \
	VMULPD       Y8, Y9, Y9 \
	VBROADCASTSD (8*i)(DX), Y11 \
	VADDPD       Y11, Y9, Y9 \
	VMULPD       Y8, Y10, Y10 \
	VBROADCASTSD (8*i+8)(DX), Y11 \
	VADDPD       Y11, Y10, Y10

// The steps are those of exp, in elementary.go.
TEXT ·exponentiateAVX2(SB), NOSPLIT, $0-48
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         terms+24(FP), DX
	VBROADCASTSD scale+32(FP), Y0
	VBROADCASTSD shift+40(FP), Y1
	CONSTANT($0x3ff71547652b82fe, X2, Y2) // 1/ln 2
	CONSTANT($0x3fe62e42fefa39ef, X3, Y3) // ln 2
	CONSTANT($0x4338000000000000, X4, Y4) // The rounder, 1.5·2⁵²
	EACH_GROUP
	VMULPD       (SI)(AX*8), Y2, Y5
	VADDPD       Y4, Y5, Y6       // Rounded
	VSUBPD       Y4, Y6, Y7
	VSUBPD       Y7, Y5, Y7
	VMULPD       Y3, Y7, Y7       // r
	VMULPD       Y7, Y7, Y8
	VBROADCASTSD (8*12)(DX), Y9
	VBROADCASTSD (8*13)(DX), Y10
	TERMS(10)
	TERMS(8)
	TERMS(6)
	TERMS(4)
	TERMS(2)
	TERMS(0)
	VMULPD       Y7, Y10, Y10
	VADDPD       Y10, Y9, Y9      // eʳ
	VPSLLQ       $const_fractionBits, Y6, Y6
	VPADDQ       Y6, Y9, Y9       // eˣ
	VMULPD       Y0, Y9, Y9
	VSUBPD       Y1, Y9, Y9
	VMOVUPD      Y9, (SI)(AX*8)
	NEXT_GROUP
	VZEROUPPER
	RET

TEXT ·rootsAVX2(SB), NOSPLIT, $0-48
	MOVQ out_base+0(FP), DI
	MOVQ x_base+24(FP), SI
	MOVQ x_len+32(FP), CX
	EACH_GROUP
	VSQRTPD (SI)(AX*8), Y0
	VMOVUPD Y0, (DI)(AX*8)
	NEXT_GROUP
	VZEROUPPER
	RET

#define ADD_PRODUCT(a, b, total) \
	VMULPD a, b, Y7 \
	VADDPD Y7, total, total

// TOTAL adds the lanes of Y, whose low half is X, as (0 + 2) + (1 + 3).
#define TOTAL(X, Y) \
	VEXTRACTF128 $1, Y, X7 \
	VADDPD       X7, X, X \
	VUNPCKHPD    X, X, X7 \
	VADDSD       X7, X, X

// The code between EACH_LAST and NEXT_LAST runs with AX at each value past the last group, up to BX.
#define EACH_LAST \
	JMP lastTest \
last:

#define NEXT_LAST \
	INCQ AX \
lastTest: \
	CMPQ AX, BX \
	JL   last

// SUM and SUM_PAIRS take in Y5, or Y5 and Y6. VMOVSD loads one value with zeros beside it, so they serve for that too.
#define SUM \
	VADDPD Y5, Y0, Y0 \
	ADD_PRODUCT(Y5, Y5, Y1)

#define SUM_PAIRS \
	SUM \
	VADDPD Y6, Y2, Y2 \
	ADD_PRODUCT(Y5, Y6, Y3) \
	ADD_PRODUCT(Y6, Y6, Y4)

TEXT ·sumAVX2(SB), NOSPLIT, $0-40
	MOVQ   x_base+0(FP), SI
	MOVQ   x_len+8(FP), BX
	MOVQ   BX, CX
	ANDQ   $~3, CX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	EACH_GROUP
	VMOVUPD (SI)(AX*8), Y5
	SUM
	NEXT_GROUP
	TOTAL(X0, Y0)
	TOTAL(X1, Y1)
	EACH_LAST
	VMOVSD (SI)(AX*8), X5
	SUM
	NEXT_LAST
	VMOVSD X0, sum+24(FP)
	VMOVSD X1, squares+32(FP)
	VZEROUPPER
	RET

TEXT ·shiftAVX2(SB), NOSPLIT, $0-72
	MOVQ         out_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), BX
	VBROADCASTSD shift+48(FP), Y2
	MOVQ         BX, CX
	ANDQ         $~3, CX
	VXORPD       Y0, Y0, Y0
	VXORPD       Y1, Y1, Y1
	EACH_GROUP
	VADDPD  (SI)(AX*8), Y2, Y5
	VMOVUPD Y5, (DI)(AX*8)
	SUM
	NEXT_GROUP
	TOTAL(X0, Y0)
	TOTAL(X1, Y1)
	EACH_LAST
	VADDSD (SI)(AX*8), X2, X5
	VMOVSD X5, (DI)(AX*8)
	SUM
	NEXT_LAST
	VMOVSD X0, sum+56(FP)
	VMOVSD X1, squares+64(FP)
	VZEROUPPER
	RET

// SUM_OBSERVED takes in Y5 less the origin in Y3, where it is not NaN, and counts it in Y2. Y4 is 1.
#define SUM_OBSERVED \
	VCMPPD ORDERED, Y5, Y5, Y6 \
	VSUBPD Y3, Y5, Y5 \
	VANDPD Y6, Y5, Y5 \
	VANDPD Y6, Y4, Y6 \
	VADDPD Y6, Y2, Y2 \
	SUM

TEXT ·sumObservedAVX2(SB), NOSPLIT, $0-56
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), BX
	VBROADCASTSD origin+24(FP), Y3
	CONSTANT($0x3ff0000000000000, X4, Y4) // 1.0
	MOVQ         BX, CX
	ANDQ         $~3, CX
	VXORPD       Y0, Y0, Y0
	VXORPD       Y1, Y1, Y1
	VXORPD       Y2, Y2, Y2
	EACH_GROUP
	VMOVUPD (SI)(AX*8), Y5
	SUM_OBSERVED
	NEXT_GROUP
	TOTAL(X0, Y0)
	TOTAL(X1, Y1)
	TOTAL(X2, Y2)
	EACH_LAST
	VMOVSD (SI)(AX*8), X5
	SUM_OBSERVED
	NEXT_LAST
	VMOVSD X2, count+32(FP)
	VMOVSD X0, sum+40(FP)
	VMOVSD X1, squares+48(FP)
	VZEROUPPER
	RET

TEXT ·sumPairsAVX2(SB), NOSPLIT, $0-88
	MOVQ   x_base+0(FP), SI
	MOVQ   x_len+8(FP), BX
	MOVQ   y_base+24(FP), DI
	MOVQ   BX, CX
	ANDQ   $~3, CX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	VXORPD Y4, Y4, Y4
	EACH_GROUP
	VMOVUPD (SI)(AX*8), Y5
	VMOVUPD (DI)(AX*8), Y6
	SUM_PAIRS
	NEXT_GROUP
	TOTAL(X0, Y0)
	TOTAL(X1, Y1)
	TOTAL(X2, Y2)
	TOTAL(X3, Y3)
	TOTAL(X4, Y4)
	EACH_LAST
	VMOVSD (SI)(AX*8), X5
	VMOVSD (DI)(AX*8), X6
	SUM_PAIRS
	NEXT_LAST
	VMOVSD X0, sumX+48(FP)
	VMOVSD X2, sumY+56(FP)
	VMOVSD X1, xx+64(FP)
	VMOVSD X3, xy+72(FP)
	VMOVSD X4, yy+80(FP)
	VZEROUPPER
	RET

// PACKING loads into Y5 the shuffle that brings the lanes in the set R11 to the front, and counts them in R12.
#define PACKING \
	IMUL3Q  $32, R11, R12 \
	VMOVDQU (R10)(R12*1), Y5 \
	POPCNTQ R11, R12

// BX counts the observed rows, and DX the missing ones. A store of four reaches no further than the group just read.
TEXT ·splitAVX2(SB), NOSPLIT, $0-136
	VBROADCASTSD intercept+0(FP), Y0
	VBROADCASTSD onZ+8(FP), Y1
	VBROADCASTSD onE+16(FP), Y2
	MOVQ         packings+24(FP), R10
	MOVQ         z_base+32(FP), SI
	MOVQ         z_len+40(FP), CX
	MOVQ         e_base+56(FP), DI
	MOVQ         thresholds_base+80(FP), R8
	MOVQ         missingZ_base+104(FP), R9
	XORQ         BX, BX
	XORQ         DX, DX
	EACH_GROUP
	VMOVUPD   (SI)(AX*8), Y3
	VMOVUPD   (DI)(AX*8), Y4
	VMULPD    Y3, Y1, Y6
	VADDPD    Y6, Y0, Y6
	ADD_PRODUCT(Y4, Y2, Y6)
	VCMPPD    LESS_OR_EQUAL, (R8)(AX*8), Y6, Y6
	VMOVMSKPD Y6, R11
	PACKING
	VPERMPS   Y3, Y5, Y6
	VMOVUPD   Y6, (SI)(BX*8)
	VPERMPS   Y4, Y5, Y6
	VMOVUPD   Y6, (DI)(BX*8)
	ADDQ      R12, BX
	XORQ      $15, R11
	PACKING
	VPERMPS   Y3, Y5, Y6
	VMOVUPD   Y6, (R9)(DX*8)
	ADDQ      R12, DX
	NEXT_GROUP
	MOVQ BX, ret+128(FP)
	VZEROUPPER
	RET

TEXT ·affineAVX2(SB), NOSPLIT, $0-64
	MOVQ         out_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VBROADCASTSD scale+48(FP), Y0
	VBROADCASTSD shift+56(FP), Y1
	EACH_GROUP
	VMULPD  (SI)(AX*8), Y0, Y2
	VADDPD  Y1, Y2, Y2
	VMOVUPD Y2, (DI)(AX*8)
	NEXT_GROUP
	VZEROUPPER
	RET

// COLUMN points R at the values of column BX + i, or of the last if there is no such column.
#define COLUMN(i, R) \
	LEAQ    i(BX), R \
	CMPQ    R, R13 \
	CMOVQGT R13, R \
	LEAQ    (R)(R*2), R \
	MOVQ    (DX)(R*8), R

// ADD_TOTAL adds Y's lanes to totals[BX], and goes on to the next column if there is one.
#define ADD_TOTAL(X, Y) \
	TOTAL(X, Y) \
	VADDSD (DI)(BX*8), X, X \
	VMOVSD X, (DI)(BX*8) \
	INCQ   BX \
	CMPQ   BX, R13 \
	JG     done

// ADD_LAST is ADD_PRODUCT for one value, which VMOVSD loads into lane 0 with zeros beside it.
#define ADD_LAST(R, total) \
	VMOVSD (R)(AX*8), X6 \
	ADD_PRODUCT(Y6, Y5, total)

// It takes four columns at a time, so that their additions overlap. There must be at least one.
TEXT ·addDotsAVX2(SB), NOSPLIT, $0-72
	MOVQ totals_base+0(FP), DI
	MOVQ x_base+24(FP), SI
	MOVQ x_len+32(FP), R12
	MOVQ columns_base+48(FP), DX
	MOVQ columns_len+56(FP), R13
	DECQ R13
	MOVQ R12, CX
	ANDQ $~3, CX
	XORQ BX, BX

columns:
	COLUMN(0, R8)
	COLUMN(1, R9)
	COLUMN(2, R10)
	COLUMN(3, R11)
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	EACH_GROUP
	VMOVUPD (SI)(AX*8), Y5
	ADD_PRODUCT((R8)(AX*8), Y5, Y0)
	ADD_PRODUCT((R9)(AX*8), Y5, Y1)
	ADD_PRODUCT((R10)(AX*8), Y5, Y2)
	ADD_PRODUCT((R11)(AX*8), Y5, Y3)
	NEXT_GROUP

last:
	CMPQ   AX, R12
	JGE    totals
	VMOVSD (SI)(AX*8), X5
	ADD_LAST(R8, Y0)
	ADD_LAST(R9, Y1)
	ADD_LAST(R10, Y2)
	ADD_LAST(R11, Y3)
	INCQ   AX
	JMP    last

totals:
	ADD_TOTAL(X0, Y0)
	ADD_TOTAL(X1, Y1)
	ADD_TOTAL(X2, Y2)
	ADD_TOTAL(X3, Y3)
	JMP columns

done:
	VZEROUPPER
	RET

// TWO_TERMS loads the terms of the rows at two addresses into the halves of Y, whose low half is X.
#define TWO_TERMS(low, high, X, Y) \
	MOVL        low, R11 \
	MOVL        high, R12 \
	ADDQ        R11, R11 \
	ADDQ        R12, R12 \
	VMOVUPD     (DX)(R11*8), X \
	VINSERTF128 $1, (DX)(R12*8), Y, Y

// A lane is an order of the rows. Y1 is w, Y2 is E, and Y3 is the top score.
TEXT ·topScoresAVX2(SB), NOSPLIT, $0-48
	MOVQ         lists+8(FP), SI
	MOVQ         stride+16(FP), BX
	MOVQ         splits+24(FP), CX
	MOVQ         terms+32(FP), DX
	VBROADCASTSD weight+40(FP), Y0
	LEAQ         (BX)(BX*2), R8
	VXORPD       Y1, Y1, Y1
	VXORPD       Y2, Y2, Y2
	VXORPD       Y3, Y3, Y3

split:
	TWO_TERMS((SI), (SI)(BX*8), X4, Y4)
	TWO_TERMS((SI)(BX*4), (SI)(R8*4), X5, Y5)
	VUNPCKLPD Y5, Y4, Y6
	VUNPCKHPD Y5, Y4, Y7
	VADDPD    Y6, Y1, Y1
	VADDPD    Y7, Y2, Y2
	VSUBPD    Y1, Y0, Y6
	VMULPD    Y1, Y6, Y6
	VMULPD    Y2, Y2, Y7
	VDIVPD    Y6, Y7, Y7
	VMAXPD    Y3, Y7, Y3
	ADDQ      $4, SI
	DECQ      CX
	JG        split
	MOVQ      tops+0(FP), DI
	VMOVUPD   Y3, (DI)
	VZEROUPPER
	RET

// Y0 and Y1 are a block's distances, and Y2 and Y3 the least. VMINPD gives its first operand where one is NaN.
TEXT ·distancesAVX2(SB), NOSPLIT, $64-72
	MOVQ    out_base+0(FP), DI
	MOVQ    out_len+8(FP), BX
	MOVQ    blocks+24(FP), SI
	MOVQ    point_base+32(FP), DX
	MOVQ    point_len+40(FP), CX
	CONSTANT($0x7ff0000000000000, X8, Y8) // +Inf
	VMOVUPD Y8, Y2
	VMOVUPD Y8, Y3

block:
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	XORQ   AX, AX

coordinate:
	VBROADCASTSD (DX)(AX*8), Y4
	VSUBPD       (SI), Y4, Y5
	VSUBPD       32(SI), Y4, Y6
	ADD_PRODUCT(Y5, Y5, Y0)
	ADD_PRODUCT(Y6, Y6, Y1)
	ADDQ         $64, SI
	INCQ         AX
	CMPQ         AX, CX
	JL           coordinate
	VMOVUPD      Y0, (DI)
	VMOVUPD      Y1, 32(DI)
	VMINPD       Y2, Y0, Y2
	VMINPD       Y3, Y1, Y3
	ADDQ         $64, DI
	DECQ         BX
	JG           block

	// Each lane of Y0 and Y1 counts down from k − 1, once for each of the eight that is at most its own.
	// The bound is the least of those that go below 0.
	VMOVUPD      Y2, (SP)
	VMOVUPD      Y3, 32(SP)
	VPBROADCASTQ k+56(FP), Y0
	VPCMPEQQ     Y1, Y1, Y1
	VPADDQ       Y1, Y0, Y0
	VMOVDQU      Y0, Y1

count:
	VBROADCASTSD (SP)(BX*8), Y4
	VCMPPD       LESS_OR_EQUAL, Y2, Y4, Y5
	VCMPPD       LESS_OR_EQUAL, Y3, Y4, Y6
	VPADDQ       Y5, Y0, Y0
	VPADDQ       Y6, Y1, Y1
	INCQ         BX
	CMPQ         BX, $8
	JL           count
	VBLENDVPD    Y0, Y2, Y8, Y2
	VBLENDVPD    Y1, Y3, Y8, Y3
	VMINPD       Y3, Y2, Y2
	VEXTRACTF128 $1, Y2, X3
	VMINPD       X3, X2, X2
	VUNPCKHPD    X2, X2, X3
	VMINSD       X3, X2, X2
	VMOVSD       X2, ret+64(FP)
	VZEROUPPER
	RET

// It goes from the last group to the first, shifting each one's bits in.
TEXT ·atMostAVX2(SB), NOSPLIT, $0-40
	MOVQ         blocks_base+0(FP), SI
	MOVQ         blocks_len+8(FP), CX
	VBROADCASTSD limit+24(FP), Y0
	SHLQ         $6, CX
	XORQ         AX, AX

group:
	VCMPPD    GREATER_OR_EQUAL, -32(SI)(CX*1), Y0, Y1
	VMOVMSKPD Y1, DX
	SHLQ      $4, AX
	ORQ       DX, AX
	SUBQ      $32, CX
	JG        group
	MOVQ      AX, ret+32(FP)
	VZEROUPPER
	RET

// ADD_SQUARE adds the squared difference between the points' coordinate, in Y10, and one donor's.
#define ADD_SQUARE(at, total) \
	VBROADCASTSS at(R8), Y11 \
	VSUBPS       Y11, Y10, Y11 \
	VMULPS       Y11, Y11, Y11 \
	VADDPS       Y11, total, total

// KEEP_LESS leaves in a place of the lists the lesser of it and an entry, and hands the greater on.
#define KEEP_LESS(place, entry, greater) \
	VPMAXUD entry, place, greater \
	VPMINUD entry, place, place

// ENTER puts a donor's distances into the lists, and counts it.
#define ENTER(Y) \
	VPANDN  Y, Y12, Y \
	VPOR    Y13, Y, Y \
	VPSUBD  Y14, Y13, Y13 \
	KEEP_LESS(Y0, Y, Y11) \
	KEEP_LESS(Y1, Y11, Y) \
	KEEP_LESS(Y2, Y, Y11) \
	KEEP_LESS(Y3, Y11, Y) \
	KEEP_LESS(Y4, Y, Y11) \
	VPMINUD Y11, Y5, Y5

// A lane is a point, so no branch depends on a distance. Y0 to Y5 are the lists, and Y6 to Y9 four donors' distances.
// Y12 is the mask, Y13 the donor's number, and Y14 is −1.
TEXT ·shortlistAVX2(SB), NOSPLIT, $0-52
	MOVQ         points_base+8(FP), DI
	MOVQ         points_len+16(FP), DX
	MOVQ         donors+32(FP), SI
	MOVQ         count+40(FP), CX
	MOVL         mask+48(FP), AX
	VMOVD        AX, X12
	VPBROADCASTD X12, Y12
	SHLQ         $5, DX
	VPXOR        Y13, Y13, Y13
	VPCMPEQD     Y14, Y14, Y14
	VMOVDQU      Y14, Y0
	VMOVDQU      Y14, Y1
	VMOVDQU      Y14, Y2
	VMOVDQU      Y14, Y3
	VMOVDQU      Y14, Y4
	VMOVDQU      Y14, Y5
	EACH_GROUP
	VXORPS  Y6, Y6, Y6
	VXORPS  Y7, Y7, Y7
	VXORPS  Y8, Y8, Y8
	VXORPS  Y9, Y9, Y9
	LEAQ    (SI)(AX*4), R8
	XORQ    BX, BX
	PCALIGN $32

coordinate:
	VMOVUPS (DI)(BX*1), Y10
	ADD_SQUARE(0, Y6)
	ADD_SQUARE(4, Y7)
	ADD_SQUARE(8, Y8)
	ADD_SQUARE(12, Y9)
	LEAQ    (R8)(CX*4), R8
	ADDQ    $32, BX
	CMPQ    BX, DX
	JL      coordinate
	ENTER(Y6)
	ENTER(Y7)
	ENTER(Y8)
	ENTER(Y9)
	NEXT_GROUP
	MOVQ    lists+0(FP), DI
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VZEROUPPER
	RET
