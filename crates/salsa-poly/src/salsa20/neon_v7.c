// Salsa20 on ARMv7 NEON (the NEON paper, section 3). Sixteen registers cannot hold a word of four
// blocks each and still work, so a block lies in four of them by diagonals, and three blocks take
// turns to hide each other's latency.

#include <arm_neon.h>
#include <stddef.h>

#define FOR(i, count) _Pragma("GCC unroll 4") for (int i = 0; i < (count); i++)
#define BLOCKS 3

// Four quarter-rounds' worth of one step, in every block.
#define STEP(to, left, right, count)                                                 \
    FOR(n, BLOCKS) {                                                                 \
        uint32x4_t sum = x[n][left] + x[n][right];                                   \
        x[n][to] ^= vsriq_n_u32(vshlq_n_u32(sum, count), sum, 32 - count);           \
        __asm__ volatile("" : "+w"(x[n][to])); /* In order, or the compiler spills. */ \
    }

// A round, and then the turn that makes rows of the columns. Diagonals b and d trade roles.
#define ROUND(b, d)                                \
    STEP(b, 0, d, 7)                               \
    STEP(2, b, 0, 9)                               \
    STEP(d, 2, b, 13)                              \
    STEP(0, d, 2, 18)                              \
    FOR(n, BLOCKS) {                               \
        x[n][b] = vextq_u32(x[n][b], x[n][b], 3);  \
        x[n][2] = vextq_u32(x[n][2], x[n][2], 2);  \
        x[n][d] = vextq_u32(x[n][d], x[n][d], 1);  \
    }

// XORs the key stream, from block number `counter` on, into `groups` times three blocks.
void saltflat_neon_salsa20(const uint32_t state[16], uint32_t rounds, uint64_t counter,
                           uint8_t *bytes, size_t groups) {
    // Lane i of diagonal d is column i of row i + d. Words 8 and 9 count the blocks.
    uint32x4_t input[BLOCKS][4];
    FOR(n, BLOCKS) FOR(d, 4) FOR(i, 4) input[n][d][i] = state[4 * ((i + d) % 4) + i];

    for (; groups > 0; groups--) {
        uint32x4_t x[BLOCKS][4];
        FOR(n, BLOCKS) {
            input[n][2][0] = (uint32_t)counter;
            input[n][1][1] = (uint32_t)(counter++ >> 32);
        }
        // Keeps the input in memory, so that the registers are free for the rounds.
        __asm__ volatile("" : "+m"(input));
        FOR(n, BLOCKS) FOR(d, 4) x[n][d] = input[n][d];
        for (uint32_t left = rounds / 2; left > 0; left--) {
            ROUND(1, 3)
            ROUND(3, 1)
        }
        __asm__ volatile("" : "+m"(input));
        FOR(n, BLOCKS) {
            const uint32x4_t even_lanes = {~0u, 0, ~0u, 0};
            uint32x4_t mixed[4];
            FOR(d, 4) x[n][d] += input[n][d];
            FOR(d, 4) mixed[d] = vbslq_u32(even_lanes, x[n][d], x[n][(d + 3) % 4]);
            FOR(row, 4) {
                uint32x4_t stream =
                    vcombine_u32(vget_low_u32(mixed[row]), vget_high_u32(mixed[(row + 2) % 4]));
                vst1q_u8(bytes, vld1q_u8(bytes) ^ vreinterpretq_u8_u32(stream));
                bytes += 16;
            }
        }
    }

    // The input holds the key.
    FOR(n, BLOCKS) FOR(d, 4) input[n][d] = vdupq_n_u32(0);
    __asm__ volatile("" : : "m"(input));
}
