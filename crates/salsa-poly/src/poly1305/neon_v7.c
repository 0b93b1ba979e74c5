// The loop of lanes.rs, which explains the method and its bounds, on ARMv7 NEON.

#include <arm_neon.h>
#include <stddef.h>

#define INLINE static inline __attribute__((always_inline))
#define FOR(i, count) _Pragma("GCC unroll 7") for (int i = 0; i < (count); i++)

INLINE uint32x2_t low_bits(uint32x2_t limb) { return vbic_u32(limb, vdup_n_u32(0xfc000000)); }

// The limbs of the block at `bytes` in the first lane, and of the next but one in the second.
INLINE void split(uint32x2_t limbs[5], const uint8_t *bytes) {
    uint32x2_t words[4];
    FOR(half, 2) {
        uint32x2x2_t two = vtrn_u32(vreinterpret_u32_u8(vld1_u8(bytes + 8 * half)),
                                    vreinterpret_u32_u8(vld1_u8(bytes + 8 * half + 32)));
        words[2 * half] = two.val[0];
        words[2 * half + 1] = two.val[1];
    }
    limbs[0] = low_bits(words[0]);
    limbs[1] = low_bits(vsli_n_u32(words[0] >> 26, words[1], 6));
    limbs[2] = low_bits(vsli_n_u32(words[1] >> 20, words[2], 12));
    limbs[3] = low_bits(vsli_n_u32(words[2] >> 14, words[3], 18));
    limbs[4] = words[3] >> 8 | 1 << 24;
}

// Moves both sums on over `groups` times four blocks. The lanes of `powers` hold r^4 and r^3.
void saltflat_neon_poly1305(uint32x2_t sums[5], const uint32x2_t powers[5], const uint8_t *bytes,
                            size_t groups) {
    uint32x2_t h[5], factors[2][5];
    FOR(i, 5) {
        h[i] = sums[i];
        factors[0][i] = powers[i];
        factors[1][i] = vmul_n_u32(powers[i], 5);
    }
    for (; groups > 0; groups--, bytes += 64) {
        uint64x2_t columns[5] = {0};
        uint32x2_t x[5];
        // The second block does not wait for the last group's carries, so it goes first.
        split(x, bytes + 16);
        FOR(i, 5) FOR(k, 5) {
            uint32x2_t factor = factors[i > k][(k + 5 - i) % 5];
            columns[k] = i ? vmlal_lane_u32(columns[k], x[i], factor, 1)
                           : vmull_lane_u32(x[i], factor, 1);
        }
        split(x, bytes);
        FOR(i, 5) FOR(k, 5) {
            columns[k] = vmlal_lane_u32(columns[k], x[i] + h[i], factors[i > k][(k + 5 - i) % 5], 0);
        }
        static const int order[7] = {0, 3, 1, 4, 2, 0, 3};
        FOR(step, 7) {
            int i = order[step];
            if (i == 4) {
                uint64x2_t excess = vshrq_n_u64(columns[4], 26);
                columns[0] += excess + vshlq_n_u64(excess, 2);
            } else {
                columns[i + 1] = vsraq_n_u64(columns[i + 1], columns[i], 26);
            }
            h[i] = low_bits(vmovn_u64(columns[i]));
            columns[i] = vmovl_u32(h[i]);
        }
        h[1] = vmovn_u64(columns[1]);
        h[4] = vmovn_u64(columns[4]);
    }
    FOR(i, 5) sums[i] = h[i];
}
