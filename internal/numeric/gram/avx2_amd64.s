#include "textflag.h"

// In a tile, Y0 to Y7 hold the sums, two registers to a row. Y8 and Y9 hold a coordinate of the eight ys, Y10 that of
// one x in every lane, and Y13 zeros. SI walks the xs and DX the ys, of which CX values are left.

#define PRODUCTS(at, left, right) \
	VBROADCASTSD at(SI), Y10 \
	VMULPD       Y8, Y10, Y11 \
	VMULPD       Y9, Y10, Y12 \
	VADDPD       Y11, left, left \
	VADDPD       Y12, right, right

// VMAXPD gives its first operand, here 0, where the other is NaN.
#define DISTANCES(at, left, right) \
	VBROADCASTSD at(SI), Y10 \
	VSUBPD       Y8, Y10, Y11 \
	VSUBPD       Y9, Y10, Y12 \
	VMULPD       Y11, Y11, Y11 \
	VMULPD       Y12, Y12, Y12 \
	VMAXPD       Y13, Y11, Y11 \
	VMAXPD       Y13, Y12, Y12 \
	VADDPD       Y11, left, left \
	VADDPD       Y12, right, right

#define LOAD(left, right) \
	VMOVUPD (AX), left \
	VMOVUPD 32(AX), right \
	LEAQ    (AX)(BX*8), AX

#define STORE(left, right) \
	VMOVUPD left, (DI) \
	VMOVUPD right, 32(DI) \
	LEAQ    (DI)(BX*8), DI

#define TILE(ROW) \
	MOVQ    DI, AX \
	LOAD(Y0, Y1) \
	LOAD(Y2, Y3) \
	LOAD(Y4, Y5) \
	LOAD(Y6, Y7) \
	VXORPD  Y13, Y13, Y13 \
	PCALIGN $32 \
coordinate: \
	VMOVUPD (DX), Y8 \
	VMOVUPD 32(DX), Y9 \
	ROW(0, Y0, Y1) \
	ROW(8, Y2, Y3) \
	ROW(16, Y4, Y5) \
	ROW(24, Y6, Y7) \
	ADDQ    $64, SI \
	ADDQ    $64, DX \
	SUBQ    $8, CX \
	JG      coordinate \
	STORE(Y0, Y1) \
	STORE(Y2, Y3) \
	STORE(Y4, Y5) \
	STORE(Y6, Y7) \
	VZEROUPPER

// func productsAVX2(out []float64, stride int, xs, ys []float64)
TEXT ·productsAVX2(SB), NOSPLIT, $0-80
	MOVQ out_base+0(FP), DI
	MOVQ stride+24(FP), BX
	MOVQ xs_base+32(FP), SI
	MOVQ ys_base+56(FP), DX
	MOVQ ys_len+64(FP), CX
	TILE(PRODUCTS)
	RET

// func distancesAVX2(out []float64, stride int, xs, ys []float64)
TEXT ·distancesAVX2(SB), NOSPLIT, $0-80
	MOVQ out_base+0(FP), DI
	MOVQ stride+24(FP), BX
	MOVQ xs_base+32(FP), SI
	MOVQ ys_base+56(FP), DX
	MOVQ ys_len+64(FP), CX
	TILE(DISTANCES)
	RET

// ROUGH adds two coordinates' products to the sums of one x with the eight ys, which are in Y8.
#define ROUGH(at, sums) \
	VPBROADCASTD at(SI)(AX*1), Y9 \
	VPMADDWD     Y8, Y9, Y9 \
	VPADDD       Y9, sums, sums

// WIDEN stores the sums in Y, whose low half is X, as a row of float64s, and leaves them 0.
#define WIDEN(X, Y) \
	VEXTRACTI128 $1, Y, X9 \
	VCVTDQ2PD    X, Y8 \
	VCVTDQ2PD    X9, Y9 \
	STORE(Y8, Y9) \
	VPXOR        Y, Y, Y

// func roughProductsAVX2(out []float64, stride int, xs, ys []pairs)
TEXT ·roughProductsAVX2(SB), NOSPLIT, $0-80
	MOVQ out_base+0(FP), R8
	MOVQ stride+24(FP), BX
	MOVQ xs_base+32(FP), SI
	MOVQ xs_len+40(FP), CX
	MOVQ ys_base+56(FP), DX
	MOVQ ys_len+64(FP), R9
	SHLQ $5, CX
	SHLQ $5, R9
	VZEROALL

panel:
	XORQ    AX, AX
	PCALIGN $32

pair:
	VMOVDQU (DX)(AX*1), Y8
	ROUGH(0, Y0)
	ROUGH(4, Y1)
	ROUGH(8, Y2)
	ROUGH(12, Y3)
	ROUGH(16, Y4)
	ROUGH(20, Y5)
	ROUGH(24, Y6)
	ROUGH(28, Y7)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JL      pair
	MOVQ    R8, DI
	WIDEN(X0, Y0)
	WIDEN(X1, Y1)
	WIDEN(X2, Y2)
	WIDEN(X3, Y3)
	WIDEN(X4, Y4)
	WIDEN(X5, Y5)
	WIDEN(X6, Y6)
	WIDEN(X7, Y7)
	ADDQ    $64, R8
	ADDQ    CX, DX
	SUBQ    CX, R9
	JG      panel
	VZEROUPPER
	RET

// func greatestAVX2(values []float64) int
TEXT ·greatestAVX2(SB), NOSPLIT, $0-32
	MOVQ     values_base+0(FP), SI
	MOVQ     values_len+8(FP), CX
	VPCMPEQQ Y0, Y0, Y0
	VPSRLQ   $1, Y0, Y0            // Every bit but the sign.
	VXORPD   Y1, Y1, Y1
	VXORPD   Y2, Y2, Y2
	XORQ     BX, BX
	JMP      measureTest

	// The first pass finds the greatest magnitude. As above, VMAXPD passes over a NaN.
measure:
	VANDPD (SI)(BX*8), Y0, Y3
	VANDPD 32(SI)(BX*8), Y0, Y4
	VMAXPD Y1, Y3, Y1
	VMAXPD Y2, Y4, Y2
	ADDQ   $8, BX

measureTest:
	CMPQ       BX, CX
	JL         measure
	VMAXPD     Y2, Y1, Y1
	VPERM2F128 $1, Y1, Y1, Y2
	VMAXPD     Y2, Y1, Y1
	VPERMILPD  $5, Y1, Y2
	VMAXPD     Y2, Y1, Y1     // Now every lane has it.
	MOVQ       $-1, AX
	JMP        findTest

	// The second goes backwards and keeps the last match, so that no branch depends on where that is.
find:
	VANDPD    (SI)(CX*8), Y0, Y3
	VANDPD    32(SI)(CX*8), Y0, Y4
	VCMPPD    $0, Y1, Y3, Y3
	VCMPPD    $0, Y1, Y4, Y4
	VMOVMSKPD Y3, BX
	VMOVMSKPD Y4, DX
	SHLL      $4, DX
	ORL       DX, BX
	TZCNTL    BX, DX
	ADDQ      CX, DX
	TESTL     BX, BX
	CMOVQNE   DX, AX

findTest:
	SUBQ $8, CX
	JGE  find
	MOVQ AX, ret+24(FP)
	VZEROUPPER
	RET
