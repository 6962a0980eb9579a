// Debian's Qt is not built with ThreadSanitizer, which so cannot see that Qt orders the work that it hands between
// threads. These take the place of the functions that do so, and declare that order and no other.
#ifdef __SANITIZE_THREAD__

#include <QThreadPool>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

namespace {

using Slot = QtPrivate::QSlotObjectBase;

template <class Function>
Function* inQt(const char* symbol) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

class PostedSlot : public Slot {
public:
    explicit PostedSlot(Slot* inner) : Slot(obey), m_inner(inner) { __tsan_release(this); }

private:
    static void obey(int order, Slot* base, QObject* receiver, void** arguments, bool* /*isEqual*/) {
        __tsan_acquire(base);
        auto* self = static_cast<PostedSlot*>(base);
        if (order == Call) {
            self->m_inner->call(receiver, arguments);
            // The thread that posted it may be the last to let go, which Qt's own count of references orders.
            __tsan_release(base);
        } else if (order == Destroy) {
            self->m_inner->destroyIfLastRef();
            delete self;
        }
    }

    Slot* m_inner;
};

class PostedTask : public QRunnable {
public:
    PostedTask(QThreadPool* pool, std::function<void()> work) : m_pool(pool), m_work(std::move(work)) {
        __tsan_release(this);
    }

    void run() override {
        __tsan_acquire(this);
        std::exchange(m_work, {})();
        __tsan_release(m_pool);
    }

private:
    QThreadPool* m_pool;
    std::function<void()> m_work;
};

} // namespace

// What these libraries allocate and write, they guard with locks that cannot be seen either.
extern "C" const char* __tsan_default_suppressions() {
    return "called_from_lib:libQt6Core.so.6\ncalled_from_lib:libglib-2.0.so.0\n";
}

// QProcess forks.
extern "C" const char* __tsan_default_options() {
    return "die_after_fork=0";
}

bool QMetaObject::invokeMethodImpl(QObject* object, Slot* slot, Qt::ConnectionType type, void* result) {
    static auto* const real = inQt<bool(QObject*, Slot*, Qt::ConnectionType, void*)>(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
    return real(object, new PostedSlot(slot), type, result);
}

void QThreadPool::start(std::function<void()> work, int priority) {
    start(new PostedTask(this, std::move(work)), priority);
}

bool QThreadPool::waitForDone(int milliseconds) {
    static auto* const real = inQt<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi");
    const bool isDone = real(this, milliseconds);
    __tsan_acquire(this);
    return isDone;
}

#endif
