/* The lists of reserved words, and the forms of name that are taken to be macros. */
#include "emit/reserved.h"

#include <string.h>

static const char *const word_lists[] = {
    /* C, to C23, with GNU's and Microsoft's additions */
    "alignas alignof asm auto bool break case cdecl char complex const constexpr continue default "
    "do double else enum extern false float for fortran goto if imaginary inline int long noreturn "
    "nullptr register restrict return short signed sizeof static static_assert struct switch "
    "thread_local true typedef typeof typeof_unqual union unsigned void volatile while",
    /* C++, to C++26 */
    "and and_eq bitand bitor catch char16_t char32_t char8_t class co_await co_return co_yield "
    "compl concept const_cast consteval constinit contract_assert decltype delete dynamic_cast "
    "explicit export friend mutable namespace new noexcept not not_eq operator or or_eq private "
    "protected public reinterpret_cast requires static_cast template this throw try typeid "
    "typename using virtual wchar_t xor xor_eq",
    /* What generated structs use */
    "int64_t size_t uint32_t uint8_t",
    /* Compilers' own macros */
    "i386 linux mips powerpc sparc unix AVR PPC",
    /* The C library and POSIX */
    "environ errno h_addr h_errno math_errhandling s6_addr sa_handler sa_sigaction si_addr si_band "
    "si_pid si_status si_uid si_value st_atime st_ctime st_mtime stderr stdin stdout L_ctermid "
    "L_cuserid L_tmpnam P_tmpdir E2BIG EADV EBADE EBADF EBADR EBUSY ECOMM EDOM EFBIG EIDRM "
    "EINTR EIO ELAST ELOOP ENOSR ENXIO EOF EPERM EPIPE EROFS ESRCH ETIME EXDEV HUGE HZ I NAN NBBY "
    "NGREG NODEV NSIG NULL NZERO PLOSS SIGIO SING SNAN SNANF SNANL TLOSS WEOF",
    /* termios.h */
    "B0 B50 B75 B110 B134 B150 B200 B300 B600 B1200 B1800 B2400 B4800 B9600 BS0 BS1 BSDLY CBAUD "
    "CBRK CEOF CEOL CEOT CINTR CKILL CMIN CQUIT CR0 CR1 CR2 CR3 CRDLY CREAD CS5 CS6 CS7 CS8 "
    "CSIZE CSTOP CSUSP CTIME ECHO ECHOE ECHOK EXTA EXTB FF0 FF1 FFDLY HUPCL ICRNL IGNCR INLCR "
    "INPCK ISIG IUCLC IUTF8 IXANY IXOFF IXON NCC NCCS NL0 NL1 NLDLY OCRNL OFDEL OFILL OLCUC "
    "ONLCR ONOCR OPOST TAB0 TAB1 TAB2 TAB3 TCION TCOON VEOF VEOL VEOL2 VINTR VKILL VMIN VQUIT "
    "VSTOP VSUSP VSWTC VT0 VT1 VTDLY VTIME XCASE XTABS",
    /* windows.h */
    "exception_info far hyper interface max min near pascal s_addr s_host s_imp s_net small CDECL "
    "CMAPI CONST ERROR FALSE FALT FAR GHND GPTR HTTOP HUGEP IDNO IDOK IDYES IN LHND LPTR NEAR "
    "NTAPI OUT PURE THIS TRUE VOID WIN32 WIN64 WINNT",
    /* Functions that windows.h defines as macros, if their names could be those of fields */
    "ChangeMenu DialogBox DrawState DrawText GetMessage GetObject LoadCursor LoadIcon LoadImage "
    "LoadMenu LogonUser MessageBox OpenEvent PlaySound PostMessage ReportEvent SearchPath "
    "SendMessage TextOut",
    /* Macros that games' builds define */
    "DEBUG",
};

struct table reserved_words(struct pool *pool)
{
    struct table words = {0};
    for (size_t i = 0; i < COUNT_OF(word_lists); i++) {
        for (const char *at = word_lists[i]; *at; at += strspn(at, " ")) {
            const size_t size = strcspn(at, " ");
            table_set(pool, &words, pool_copy(pool, at, size), at);
            at += size;
        }
    }
    return words;
}

/* windows.h alone has some 20,000 macros in capitals, and each version has more. So every name in
 * capitals is avoided, except for the short ones that games use, such as XP and UUID. */
bool looks_like_macro(const char *name)
{
    const size_t size = strlen(name);
    if (name[0] == '_')
        return name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z');
    if (strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == size)
        return size >= 6 || strchr(name, '_') != NULL;
    return strncmp(name, "svl_", 4) == 0 ||
           ((strncmp(name, "PRI", 3) == 0 || strncmp(name, "SCN", 3) == 0) && name[3] >= 'a');
}
