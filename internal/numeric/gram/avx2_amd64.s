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

#define CLEAR(left, right) \
	VXORPD left, left, left \
	VXORPD right, right, right

#define STORE(left, right) \
	VMOVUPD left, (DI) \
	VMOVUPD right, 32(DI) \
	LEAQ    (DI)(BX*8), DI

#define TILE(ROW) \
	CLEAR(Y0, Y1) \
	CLEAR(Y2, Y3) \
	CLEAR(Y4, Y5) \
	CLEAR(Y6, Y7) \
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

// func nextAboveAVX2(scores []float64, floor float64) int
TEXT ·nextAboveAVX2(SB), NOSPLIT, $0-40
	MOVQ         scores_base+0(FP), SI
	MOVQ         scores_len+8(FP), CX
	VBROADCASTSD floor+24(FP), Y0
	VPCMPEQQ     Y1, Y1, Y1
	VPSRLQ       $1, Y1, Y1           // Every bit but the sign.
	XORQ         AX, AX
	LEAQ         -8(CX), DX

eight:
	CMPQ      AX, DX
	JG        one
	VANDPD    (SI)(AX*8), Y1, Y2
	VANDPD    32(SI)(AX*8), Y1, Y3
	VCMPPD    $0x1e, Y0, Y2, Y2    // Greater, and false for NaN.
	VCMPPD    $0x1e, Y0, Y3, Y3
	VMOVMSKPD Y2, BX
	VMOVMSKPD Y3, DI
	ADDQ      $8, AX
	SHLL      $4, DI
	ORL       DI, BX
	JZ        eight
	BSFL      BX, BX
	LEAQ      -8(AX)(BX*1), AX
	JMP       done

one:
	CMPQ     AX, CX
	JGE      done
	VMOVSD   (SI)(AX*8), X2
	VANDPD   X1, X2, X2
	VUCOMISD X0, X2
	JHI      done
	INCQ     AX
	JMP      one

done:
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET
