#include "textflag.h"

// Both loops take 32 numbers at a time.

// func updateAVX2(dst, src, plus, minus1, minus2 *int16, n int)
TEXT ·updateAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ plus+16(FP), R8
	MOVQ minus1+24(FP), R9
	MOVQ minus2+32(FP), R10
	MOVQ n+40(FP), CX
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
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

// func activateAVX2(sums, weights *int16, n int) int32
TEXT ·activateAVX2(SB), NOSPLIT, $0-28
	MOVQ     sums+0(FP), SI
	MOVQ     weights+8(FP), DI
	MOVQ     n+16(FP), CX
	XORQ     AX, AX
	VPXOR    Y4, Y4, Y4 // the total
	VPXOR    Y5, Y5, Y5 // the floor
	VPCMPEQW Y6, Y6, Y6
	VPSRLW   $8, Y6, Y6 // the ceiling, 255

loop:
	VPMAXSW  (SI)(AX*2), Y5, Y0
	VPMAXSW  32(SI)(AX*2), Y5, Y1
	VPMINSW  Y6, Y0, Y0
	VPMINSW  Y6, Y1, Y1
	VPMULLW  (DI)(AX*2), Y0, Y2
	VPMULLW  32(DI)(AX*2), Y1, Y3
	VPMADDWD Y0, Y2, Y2
	VPMADDWD Y1, Y3, Y3
	VPADDD   Y2, Y4, Y4
	VPADDD   Y3, Y4, Y4
	ADDQ     $32, AX
	CMPQ     AX, CX
	JLT      loop

	VEXTRACTI128 $1, Y4, X0
	VPADDD       X0, X4, X4
	VPSHUFD      $0x4e, X4, X0
	VPADDD       X0, X4, X4
	VPSHUFD      $0xb1, X4, X0
	VPADDD       X0, X4, X4
	VMOVD        X4, AX
	MOVL         AX, ret+24(FP)
	VZEROUPPER
	RET
