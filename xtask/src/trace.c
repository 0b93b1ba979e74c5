// A QEMU plugin that counts and hashes what runs between trace_begin() and trace_end().
// Debian ships no plugin header, so this declares the little that it needs of version 1.
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

struct block;
struct instruction;
typedef void on_block(uint64_t plugin, struct block *);
typedef void on_instruction(unsigned cpu, void *data);
typedef void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data);
enum { NO_REGISTERS = 0, READS_AND_WRITES = 3 };

size_t qemu_plugin_tb_n_insns(const struct block *);
struct instruction *qemu_plugin_tb_get_insn(const struct block *, size_t);
uint64_t qemu_plugin_insn_vaddr(const struct instruction *);
const char *qemu_plugin_insn_symbol(const struct instruction *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, on_block *);
void qemu_plugin_register_vcpu_insn_exec_cb(struct instruction *, on_instruction *, int, void *);
void qemu_plugin_register_vcpu_mem_cb(struct instruction *, on_access *, int, int, void *);

int qemu_plugin_version = 1;

static bool tracing;
static uint64_t count, path, addresses;
static FILE *listing;

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

static void begin(unsigned cpu, void *unused) {
    tracing = true;
    count = path = addresses = 0;
}

static void end(unsigned cpu, void *unused) {
    if (!tracing) return;
    tracing = false;
    fprintf(stderr, "trace: %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", count, path, addresses);
    if (listing) {
        fputc('\n', listing);
        fflush(listing);
    }
}

static void step(unsigned cpu, void *address) {
    if (!tracing) return;
    count++;
    path = mix(path, (uintptr_t)address);
    if (listing) fprintf(listing, "%" PRIxPTR "\n", (uintptr_t)address);
}

static void touch(unsigned cpu, uint32_t kind, uint64_t address, void *unused) {
    addresses = mix(addresses, address);
}

static void translate(uint64_t plugin, struct block *block) {
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        struct instruction *instruction = qemu_plugin_tb_get_insn(block, i);
        const char *symbol = qemu_plugin_insn_symbol(instruction);
        on_instruction *action = step;
        if (symbol && !strcmp(symbol, "trace_begin")) action = begin;
        if (symbol && !strcmp(symbol, "trace_end")) action = end;
        void *address = (void *)(uintptr_t)qemu_plugin_insn_vaddr(instruction);
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, action, NO_REGISTERS, address);
        qemu_plugin_register_vcpu_mem_cb(instruction, touch, NO_REGISTERS, READS_AND_WRITES, NULL);
    }
}

// The one option, list=FILE, also writes each instruction's address there.
int qemu_plugin_install(uint64_t plugin, const void *info, int argc, char **argv) {
    if (argc > 0 && (strncmp(argv[0], "list=", 5) || !(listing = fopen(argv[0] + 5, "w")))) return 1;
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, translate);
    return 0;
}
