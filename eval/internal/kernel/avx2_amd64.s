#include "textflag.h"

// BEGIN_TOTAL clears a total in Y4, and puts an activation's floor in Y5 and its ceiling in Y6.
#define BEGIN_TOTAL \
	VPXOR Y4, Y4, Y4; \
	VPXOR Y5, Y5, Y5; \
	VPCMPEQW Y6, Y6, Y6; \
	VPSRLW $8, Y6, Y6

// ACTIVATE adds some weights times the squares of their clipped sums to the total.
#define ACTIVATE(sums, weights) \
	VPMAXSW sums, Y5, Y2; \
	VPMINSW Y6, Y2, Y2; \
	VPMULLW weights, Y2, Y3; \
	VPMADDWD Y2, Y3, Y3; \
	VPADDD Y3, Y4, Y4

// END_TOTAL adds its lanes up in AX.
#define END_TOTAL \
	VEXTRACTI128 $1, Y4, X0; \
	VPADDD X0, X4, X4; \
	VPSHUFD $0x4e, X4, X0; \
	VPADDD X0, X4, X4; \
	VPSHUFD $0xb1, X4, X0; \
	VPADDD X0, X4, X4; \
	VMOVD X4, AX; \
	VZEROUPPER

// func updateAVX2(dst, src, matrix, weights *int16, deltas *[2]Delta, width int) int32
TEXT ·updateAVX2(SB), NOSPLIT, $0-52
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ matrix+16(FP), DX
	MOVQ weights+24(FP), R12
	MOVQ deltas+32(FP), BX
	MOVQ width+40(FP), CX
	MOVL $2, R11
	BEGIN_TOTAL

side:
	MOVL (BX), R8
	MOVL 4(BX), R9
	MOVL 8(BX), R10
	LEAQ (DX)(R8*2), R8
	LEAQ (DX)(R9*2), R9
	LEAQ (DX)(R10*2), R10
	XORQ AX, AX

loop:
	VMOVDQU (SI)(AX*2), Y0
	VMOVDQU 32(SI)(AX*2), Y1
	VPADDW  (R8)(AX*2), Y0, Y0
	VPADDW  32(R8)(AX*2), Y1, Y1
	VPSUBW  (R9)(AX*2), Y0, Y0
	VPSUBW  32(R9)(AX*2), Y1, Y1
	VPSUBW  (R10)(AX*2), Y0, Y0
	VPSUBW  32(R10)(AX*2), Y1, Y1
	VMOVDQU Y0, (DI)(AX*2)
	VMOVDQU Y1, 32(DI)(AX*2)
	ACTIVATE(Y0, (R12)(AX*2))
	ACTIVATE(Y1, 32(R12)(AX*2))
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     loop

	LEAQ (DI)(CX*2), DI
	LEAQ (SI)(CX*2), SI
	LEAQ (R12)(CX*2), R12
	ADDQ $12, BX
	DECL R11
	JNE  side
	END_TOTAL
	MOVL AX, ret+48(FP)
	RET

// func accumulateAVX2(dst, src, matrix *int16, rows *int32, count, n int)
// The sums stay in registers while all the rows pass, in blocks as wide as will fit what is left.
TEXT ·accumulateAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ matrix+16(FP), DX
	MOVQ rows+24(FP), R8
	MOVQ count+32(FP), R9
	MOVQ n+40(FP), CX

by128:
	CMPQ CX, $128
	JLT by64
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	VMOVDQU 128(SI), Y4
	VMOVDQU 160(SI), Y5
	VMOVDQU 192(SI), Y6
	VMOVDQU 224(SI), Y7
	MOVQ R9, AX
	JMP next128

row128:
	MOVL (R8)(AX*4), BX
	VPADDW (DX)(BX*2), Y0, Y0
	VPADDW 32(DX)(BX*2), Y1, Y1
	VPADDW 64(DX)(BX*2), Y2, Y2
	VPADDW 96(DX)(BX*2), Y3, Y3
	VPADDW 128(DX)(BX*2), Y4, Y4
	VPADDW 160(DX)(BX*2), Y5, Y5
	VPADDW 192(DX)(BX*2), Y6, Y6
	VPADDW 224(DX)(BX*2), Y7, Y7

next128:
	DECQ AX
	JGE row128
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	ADDQ $256, DI
	ADDQ $256, SI
	ADDQ $256, DX
	SUBQ $128, CX
	JMP by128

by64:
	CMPQ CX, $64
	JLT by32
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	MOVQ R9, AX
	JMP next64

row64:
	MOVL (R8)(AX*4), BX
	VPADDW (DX)(BX*2), Y0, Y0
	VPADDW 32(DX)(BX*2), Y1, Y1
	VPADDW 64(DX)(BX*2), Y2, Y2
	VPADDW 96(DX)(BX*2), Y3, Y3

next64:
	DECQ AX
	JGE row64
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	ADDQ $128, DI
	ADDQ $128, SI
	ADDQ $128, DX
	SUBQ $64, CX
	JMP by64

by32:
	CMPQ CX, $32
	JLT done
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MOVQ R9, AX
	JMP next32

row32:
	MOVL (R8)(AX*4), BX
	VPADDW (DX)(BX*2), Y0, Y0
	VPADDW 32(DX)(BX*2), Y1, Y1

next32:
	DECQ AX
	JGE row32
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	ADDQ $64, DI
	ADDQ $64, SI
	ADDQ $64, DX
	SUBQ $32, CX
	JMP by32

done:
	VZEROUPPER
	RET

// func activateAVX2(sums, weights *int16, n int) int32
TEXT ·activateAVX2(SB), NOSPLIT, $0-28
	MOVQ sums+0(FP), SI
	MOVQ weights+8(FP), DI
	MOVQ n+16(FP), CX
	BEGIN_TOTAL
	XORQ AX, AX

loop:
	ACTIVATE((SI)(AX*2), (DI)(AX*2))
	ACTIVATE(32(SI)(AX*2), 32(DI)(AX*2))
	ADDQ $32, AX
	CMPQ AX, CX
	JLT  loop
	END_TOTAL
	MOVL AX, ret+24(FP)
	RET
