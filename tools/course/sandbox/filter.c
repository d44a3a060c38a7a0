// The system calls that a sandbox refuses, as a seccomp program.
#include "parts.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#if defined(__x86_64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#error "CUDA runs on x86-64 and aarch64"
#endif

// clang-format off
static const int never[] = {
    // Leaving the process group, which the warden counts and kills.
    SYS_setsid, SYS_setpgid,
    // Reaching into the test's parent, which gives the verdict.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp,
    // Leaving a link for the grader to follow.
    SYS_symlinkat, SYS_linkat,
#ifdef SYS_symlink
    SYS_symlink, SYS_link,
#endif
    // Parts of the kernel that no compiler or test needs.
    SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot, SYS_bpf,
    SYS_perf_event_open, SYS_userfaultfd, SYS_keyctl, SYS_add_key, SYS_request_key, SYS_syslog,
    SYS_open_by_handle_at, SYS_msgget, SYS_mq_open,
};

// The driver and compute-sanitizer talk through these. Objects made with them outlive a process.
static const int only_with_gpus[] = {
    SYS_shmget, SYS_shmat, SYS_semget, SYS_mknodat,
#ifdef SYS_mknod
    SYS_mknod,
#endif
};
// clang-format on

// Calls from here up (io_uring, clone3, the new mount calls, x32, and all to come) are reported as
// missing, and the C library falls back on older ones.
enum { FIRST_RECENT_CALL = 424, MOST_INSTRUCTIONS = 128 };

static const unsigned namespace_flags = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID |
                                        CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;

static void emit(struct sock_fprog *program, struct sock_filter instruction) {
    program->filter[program->len++] = instruction;
}

static void load(struct sock_fprog *program, unsigned offset) {
    emit(program, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset));
}

static void answer(struct sock_fprog *program, unsigned action) {
    emit(program, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, action));
}

static void answer_if(struct sock_fprog *program, unsigned test, unsigned value, unsigned action) {
    emit(program, (struct sock_filter)BPF_JUMP(BPF_JMP | test | BPF_K, value, 0, 1));
    answer(program, action);
}

// For one call: `action` if its first argument passes the test, and `otherwise` if not.
static void answer_by_argument(struct sock_fprog *program, unsigned call, unsigned test,
                               unsigned value, unsigned action, unsigned otherwise) {
    emit(program, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 4));
    load(program, offsetof(struct seccomp_data, args));
    answer_if(program, test, value, action);
    answer(program, otherwise);
}

struct sock_fprog syscall_filter(bool sees_gpus) {
    const unsigned allow = SECCOMP_RET_ALLOW, refuse = SECCOMP_RET_ERRNO | EPERM;
    struct sock_fprog program = {0, text_allocate(MOST_INSTRUCTIONS * sizeof(struct sock_filter))};
    load(&program, offsetof(struct seccomp_data, arch));
    emit(&program, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCHITECTURE, 1, 0));
    answer(&program, refuse);

    load(&program, offsetof(struct seccomp_data, nr));
    answer_if(&program, BPF_JGE, FIRST_RECENT_CALL, SECCOMP_RET_ERRNO | ENOSYS);
    for (size_t i = 0; i < sizeof never / sizeof *never; i++)
        answer_if(&program, BPF_JEQ, never[i], refuse);
    for (size_t i = 0; !sees_gpus && i < sizeof only_with_gpus / sizeof *only_with_gpus; i++)
        answer_if(&program, BPF_JEQ, only_with_gpus[i], refuse);
    answer_by_argument(&program, SYS_clone, BPF_JSET, namespace_flags, refuse, allow);
    answer_by_argument(&program, SYS_socket, BPF_JEQ, AF_UNIX, sees_gpus ? allow : refuse, refuse);
    if (!sees_gpus) answer_if(&program, BPF_JEQ, SYS_socketpair, refuse);
    answer(&program, allow);
    return program;
}
