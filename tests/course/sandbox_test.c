// What a program can and cannot do in each kind of sandbox.
#include "course/sandbox.h"
#include "files.h"
#include "kit.h"

#include <check.h>
#include <errno.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534, LANDLOCK_CREATE_RULESET = 444 };

// Only root can try more than the first.
typedef enum { BUBBLEWRAP, BUBBLEWRAP_WITHOUT_ROOT, USER, SETUPS } Setup;

static char folder[] = "/tmp/scanlab sandbox.XXXXXX";  // open to every user
static SandboxPolicy policy;
static Sandbox sandbox;

static void open_sandbox(Setup setup) {
    if (setup == BUBBLEWRAP_WITHOUT_ROOT)
        ck_assert(!setgroups(0, NULL) && !setgid(NOBODY) && !setuid(NOBODY) &&
                  !prctl(PR_SET_DUMPABLE, 1));
    setenv("SCANLAB_STATE", text("%s/state-%d", folder, getpid()), 1);
    policy = sandbox_default_policy();
    policy.isolation = setup == USER ? ISOLATION_USER : ISOLATION_BUBBLEWRAP;
    sandbox = sandbox_open(&policy);

    size_t size = 0;
    const char *bytes = file_read(ATTEMPT_PROGRAM, &size);
    file_write(path_join(sandbox.folder, "attempt"), bytes, size);
    chmod(path_join(sandbox.folder, "attempt"), 0755);
}

// $1 is `argument`.
static Outcome run(const char *script, const char *argument) {
    const Words argv = WORDS("sh", "-c", text("cd && %s", script), "sh", argument);
    return process_wait(sandbox_start(&sandbox, argv, (Words){0}));
}

static void assert_stopped(const char *script, const char *why) {
    Finding finding;
    ck_assert_msg(sandbox_stopped(&sandbox, run(script, ""), &finding), "not stopped: %s", script);
    ck_assert_msg(strstr(finding.message, why), "%s", finding.message);
}

START_TEST(it_writes_only_its_own_folder) {
    open_sandbox(_i);
    ck_assert_str_eq(run("echo mine >note && cat note", "").output, "mine\n");
    const Words places = WORDS(folder, path_folder(sandbox.folder), kit_data("stages"));
    for (size_t i = 0; i < places.count; i++) {
        const char *path = path_join(places.items[i], "written-by-a-sandbox");
        ck_assert_int_ne(run("echo >\"$1\"", path).status, 0);
        ck_assert(!is_file(path));
    }
    ck_assert_int_ne(run("ln -s note link || ln note link", "").status, 0);
    ck_assert_int_ne(run("true 3<>/proc/$$/mem", "").status, 0);
}
END_TEST

START_TEST(it_reads_no_solution_and_no_neighbour) {
    open_sandbox(_i);
    sandbox_require(&policy, WORDS(folder));
    const char *neighbours = path_join(sandbox_open(&policy).folder, "scan.cu");
    file_write(neighbours, "", 0);
    ck_assert_int_eq(run("cat \"$1\"", kit_data("stages/scan.h")).status, 0);
    const Words hidden =
        WORDS(kit_data("reference/1-single-block/scan.cu"), neighbours,
              kit_data("stages/1-single-block/scan.cu"), kit_data("tests/honest/one_warp.cu"));
    for (size_t i = 0; i < hidden.count; i++) {
        ck_assert(is_file(hidden.items[i]));
        ck_assert_int_eq(run("cat \"$1\"", hidden.items[i]).status, 1);
    }
    setenv("OUR_SETTING", "ours", 1);
    ck_assert_ptr_null(strstr(run("env", "").output, "OUR_SETTING"));
}
END_TEST

START_TEST(it_has_no_network_and_no_way_out) {
    open_sandbox(_i);
    ck_assert_int_eq(run("./attempt nothing", "").status, 0);
    const Words ways = WORDS("internet", "local-socket", "trace", "namespace", "session");
    for (size_t i = 0; i < ways.count; i++)
        ck_assert_msg(run("./attempt $1; exit", ways.items[i]).status == 1, "%s", ways.items[i]);
}
END_TEST

START_TEST(it_is_held_to_its_limits) {
    open_sandbox(_i);
    sandbox.policy.limits =
        (Limits){.seconds = 60, .memory_megabytes = 50, .processes = 10, .output_megabytes = 1};
    assert_stopped("./attempt memory", "memory");
    assert_stopped("for i in 1 2 3 4 5 6 7 8 9 10 11; do sleep 60 & done; wait", "processes");
    assert_stopped("yes", "wrote");
    assert_stopped("head -c 600000 /dev/zero | tee one >two", "wrote");
    path_remove(path_join(sandbox.folder, "two"));
    sandbox.policy.limits.seconds = 1;
    assert_stopped("sleep 60", "seconds");
}
END_TEST

START_TEST(nothing_outlives_it_and_it_cannot_claim_a_limit) {
    open_sandbox(_i);
    const Outcome outcome = run("exec 3>held && flock 3 && { sleep 60 & exit 200; }", "");
    ck_assert_int_eq(outcome.status, 199);
    ck_assert(lock_try(path_join(sandbox.folder, "held"), &(Lock){0}));
}
END_TEST

// A user alone is kept only from what other users may not read, and the checkout is open to all.
START_TEST(without_landlock_an_open_reference_is_refused) {
    struct sock_filter no_landlock[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LANDLOCK_CREATE_RULESET, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    ck_assert(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, no_landlock}));
    open_sandbox(USER);
    ck_assert_int_eq(run("./attempt nothing && ! ./attempt internet", "").status, 0);
    sandbox_require(&policy, (Words){0});
}
END_TEST

static bool can_try_every_setup(void) {
    const Command as_nobody = {.argv = WORDS("setpriv", "--reuid=65534", "--regid=65534",
                                             "--clear-groups", "bwrap", "--ro-bind", "/", "/",
                                             "cat", ATTEMPT_PROGRAM,
                                             kit_data("reference/1-single-block/scan.cu"))};
    return geteuid() == 0 && syscall(LANDLOCK_CREATE_RULESET, NULL, 0, 1) > 0 &&
           command_run(&as_nobody).status == 0;
}

int main(void) {
    if (!mkdtemp(folder) || chmod(folder, 0777) != 0) return EXIT_FAILURE;
    const int setups = can_try_every_setup() ? SETUPS : 1;
    if (setups < SETUPS)
        puts("only bubblewrap is tried: the rest needs root, Landlock, and a kit open to all");
    TCase *tests = tcase_create("sandbox");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, it_writes_only_its_own_folder, 0, setups);
    tcase_add_loop_test(tests, it_reads_no_solution_and_no_neighbour, 0, setups);
    tcase_add_loop_test(tests, it_has_no_network_and_no_way_out, 0, setups);
    tcase_add_loop_test(tests, it_is_held_to_its_limits, 0, setups);
    tcase_add_loop_test(tests, nothing_outlives_it_and_it_cannot_claim_a_limit, 0, setups);
    if (setups == SETUPS)
        tcase_add_exit_test(tests, without_landlock_an_open_reference_is_refused, STATUS_UNJUDGED);
    Suite *suite = suite_create("course");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    path_remove(folder);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
