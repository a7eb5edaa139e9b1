/* Threads on POSIX and on Windows, and what stands in for them under SVL_NO_THREADS. */
#include "os/thread.h"

#include "os/inline/clock.h"
#include "os/inline/win32.h"

#if defined(SVL_NO_THREADS)
#elif defined(_WIN32)
#include <process.h>
#else
#include <pthread.h>
#include <signal.h>
#include <string.h>
#endif

/* Loading recurses to SVL_MAX_DEPTH, and some systems give a thread only 128 KB. */
#define SVL_THREAD_STACK 0x400000

struct svl_monitor {
    void (*run)(void *argument);
    void *argument;
#if defined(SVL_NO_THREADS)
#elif defined(_WIN32)
    SRWLOCK mutex;
    CONDITION_VARIABLE condition;
    HANDLE thread;
#else
    pthread_mutex_t mutex;
    pthread_cond_t condition;
    pthread_t thread;
#endif
};

/* SVL_THREAD_CALL keeps the statement for this platform, and drops the other. */
#if defined(SVL_NO_THREADS)
#define SVL_THREAD_CALL(windows, posix) (void)monitor
#elif defined(_WIN32)
#define SVL_THREAD_CALL(windows, posix) windows
static unsigned __stdcall enter_thread(void *monitor)
{
    ((svl_monitor *)monitor)->run(((svl_monitor *)monitor)->argument);
    return 0;
}
#else
#define SVL_THREAD_CALL(windows, posix) posix
static void *enter_thread(void *monitor)
{
#ifdef __linux__
    /* This is SCHED_BATCH, which only _GNU_SOURCE names. The thread keeps its share of the
     * processor, but does not push the game's thread off it on being woken. */
    const int batch = 3;
    struct sched_param priority;
    memset(&priority, 0, sizeof priority);
    pthread_setschedparam(pthread_self(), batch, &priority);
#endif
    ((svl_monitor *)monitor)->run(((svl_monitor *)monitor)->argument);
    return NULL;
}
#endif

svl_monitor *svl_monitor_create(svl_arena *arena)
{
    svl_monitor *const monitor = (svl_monitor *)svl_arena_allocate(arena, sizeof *monitor);
    if (!monitor)
        return NULL;
#if defined(SVL_NO_THREADS)
#elif defined(_WIN32)
    InitializeSRWLock(&monitor->mutex);
    InitializeConditionVariable(&monitor->condition);
#else
    if (pthread_mutex_init(&monitor->mutex, NULL) != 0)
        return NULL;
    if (pthread_cond_init(&monitor->condition, NULL) != 0) {
        pthread_mutex_destroy(&monitor->mutex);
        return NULL;
    }
#endif
    return monitor;
}

void svl_monitor_destroy(svl_monitor *monitor)
{
    SVL_THREAD_CALL((void)monitor, pthread_cond_destroy(&monitor->condition));
    SVL_THREAD_CALL((void)monitor, pthread_mutex_destroy(&monitor->mutex));
}

void svl_monitor_lock(svl_monitor *monitor)
{
    SVL_THREAD_CALL(AcquireSRWLockExclusive(&monitor->mutex), pthread_mutex_lock(&monitor->mutex));
}

void svl_monitor_unlock(svl_monitor *monitor)
{
    SVL_THREAD_CALL(ReleaseSRWLockExclusive(&monitor->mutex),
                    pthread_mutex_unlock(&monitor->mutex));
}

void svl_monitor_wait(svl_monitor *monitor)
{
    SVL_THREAD_CALL(SleepConditionVariableSRW(&monitor->condition, &monitor->mutex, INFINITE, 0),
                    pthread_cond_wait(&monitor->condition, &monitor->mutex));
}

void svl_monitor_wait_for(svl_monitor *monitor, double seconds)
{
    const int64_t milliseconds = seconds <= 0     ? 1
                                 : seconds < 3600 ? (int64_t)(seconds * 1000) + 1
                                                  : 3600000;
#if defined(SVL_NO_THREADS)
    (void)monitor, (void)milliseconds;
#elif defined(_WIN32)
    SleepConditionVariableSRW(&monitor->condition, &monitor->mutex, (DWORD)milliseconds, 0);
#else
    const int64_t end = svl_clock_wall() + milliseconds;
    const struct timespec until = {(time_t)(end / 1000), (long)(end % 1000) * 1000000};
    pthread_cond_timedwait(&monitor->condition, &monitor->mutex, &until);
#endif
}

void svl_monitor_wake(svl_monitor *monitor)
{
    SVL_THREAD_CALL(WakeAllConditionVariable(&monitor->condition),
                    pthread_cond_broadcast(&monitor->condition));
}

bool svl_thread_start(svl_monitor *monitor, void (*run)(void *argument), void *argument)
{
    monitor->run = run;
    monitor->argument = argument;
#if defined(SVL_NO_THREADS)
    return false;
#elif defined(_WIN32)
    monitor->thread = (HANDLE)_beginthreadex(NULL, SVL_THREAD_STACK, enter_thread, monitor,
                                             STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return monitor->thread != NULL;
#else
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    /* The thread inherits the mask, so the game's signals reach the game's threads. The signals of
     * a crash stay unblocked, for the game's crash reporter. */
    static const int faults[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool started = pthread_attr_setstacksize(&attributes, SVL_THREAD_STACK) == 0 &&
                         pthread_create(&monitor->thread, &attributes, enter_thread, monitor) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
#endif
}

void svl_thread_join(svl_monitor *monitor)
{
    SVL_THREAD_CALL(WaitForSingleObject(monitor->thread, INFINITE),
                    pthread_join(monitor->thread, NULL));
    SVL_THREAD_CALL(CloseHandle(monitor->thread), (void)monitor);
}
