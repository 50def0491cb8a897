/* A stand-in for Linux's driver of a USB 2 webcam, so that OpenCV's own V4L2 code can run where there is no camera.
 *
 * Load it with LD_PRELOAD. It answers for /dev/video63 and plays $WEBCAM_FOLDER/0.jpg, 1.jpg and so on, in a loop.
 * Like a real one, it carries 1280x720 at 30 frames a second only when compressed. $WEBCAM_FLAW may be:
 *   uncompressed   it has no MJPG
 *   narrow-bus     streaming at 1280x720 is refused, as on a crowded hub
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 21, MOST_BUFFERS = 4 };

static const char DEVICE[] = "/dev/video63";
static ino_t device_inode;
static struct v4l2_pix_format format = {.width = 640, .height = 480, .pixelformat = V4L2_PIX_FMT_YUYV};
static unsigned fps = 30, frames_sent, next_picture;
static struct timespec due;

static int has_flaw(const char *flaw) {
    const char *named = getenv("WEBCAM_FLAW");
    return named && !strcmp(named, flaw);
}

static unsigned fastest_fps(void) {
    return format.width == 1280 && format.pixelformat == V4L2_PIX_FMT_YUYV ? 10 : 30;
}

static int refuse(int reason) {
    errno = reason;
    return -1;
}

/* The device is a file in memory, so that OpenCV's mmap and select work on it unaided. */
static int open_path(const char *function, const char *path, int flags, va_list rest) {
    if (strcmp(path, DEVICE)) {
        int (*real)(const char *, int, ...) = dlsym(RTLD_NEXT, function);
        return real(path, flags, va_arg(rest, int));
    }
    int file = memfd_create("webcam", 0);
    struct stat status;
    if (ftruncate(file, MOST_BUFFERS * BUFFER_BYTES) || fstat(file, &status)) return -1;
    device_inode = status.st_ino;
    return file;
}

#define STAND_IN_FOR(function)                                 \
    int function(const char *path, int flags, ...) {           \
        va_list rest;                                          \
        va_start(rest, flags);                                 \
        int file = open_path(#function, path, flags, rest);    \
        va_end(rest);                                          \
        return file;                                           \
    }
STAND_IN_FOR(open)
STAND_IN_FOR(open64)

static size_t next_frame(char *bytes) {
    if (format.pixelformat == V4L2_PIX_FMT_YUYV) { /* a plain colour, which flickers so as not to look frozen */
        memset(bytes, 90 + frames_sent % 2, format.sizeimage);
        return format.sizeimage;
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/%u.jpg", getenv("WEBCAM_FOLDER"), next_picture++);
    FILE *picture = fopen(path, "rb");
    if (!picture) {
        if (next_picture == 1) abort();
        next_picture = 0;
        return next_frame(bytes);
    }
    size_t size = fread(bytes, 1, BUFFER_BYTES, picture);
    fclose(picture);
    return size;
}

static int dequeue(int file, struct v4l2_buffer *buffer) {
    static char bytes[BUFFER_BYTES];
    due.tv_nsec += 1000000000 / fps;
    due.tv_sec += due.tv_nsec / 1000000000;
    due.tv_nsec %= 1000000000;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (now.tv_sec > due.tv_sec || (now.tv_sec == due.tv_sec && now.tv_nsec > due.tv_nsec))
        due = now; /* a camera drops the pictures that a slow reader missed, and never sends them in a rush */
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    buffer->index = frames_sent++ % MOST_BUFFERS;
    buffer->length = BUFFER_BYTES;
    buffer->bytesused = next_frame(bytes);
    return pwrite(file, bytes, buffer->bytesused, buffer->index * BUFFER_BYTES) < 0 ? -1 : 0;
}

static int answer(int file, unsigned request, void *argument) {
    struct v4l2_pix_format *asked = &((struct v4l2_format *)argument)->fmt.pix;
    struct v4l2_fract *period = &((struct v4l2_streamparm *)argument)->parm.capture.timeperframe;
    struct v4l2_buffer *buffer = argument;
    switch (request) {
    case VIDIOC_QUERYCAP:
        ((struct v4l2_capability *)argument)->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        ((struct v4l2_capability *)argument)->device_caps = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        return 0;
    case VIDIOC_S_FMT: /* a driver answers with the nearest format that it has */
        format.pixelformat =
            asked->pixelformat == V4L2_PIX_FMT_MJPEG && !has_flaw("uncompressed") ? V4L2_PIX_FMT_MJPEG : V4L2_PIX_FMT_YUYV;
        format.width = asked->width > 960 ? 1280 : 640;
        format.height = asked->width > 960 ? 720 : 480;
        format.bytesperline = 2 * format.width;
        format.sizeimage = format.bytesperline * format.height;
        fps = fastest_fps();
        /* fall through */
    case VIDIOC_G_FMT:
        *asked = format;
        return 0;
    case VIDIOC_S_PARM:
        fps = period->denominator && period->denominator < fastest_fps() ? period->denominator : fastest_fps();
        /* fall through */
    case VIDIOC_G_PARM:
        *period = (struct v4l2_fract){1, fps};
        return 0;
    case VIDIOC_QUERYBUF:
        buffer->length = BUFFER_BYTES;
        buffer->m.offset = buffer->index * BUFFER_BYTES;
        return 0;
    case VIDIOC_STREAMON:
        clock_gettime(CLOCK_MONOTONIC, &due);
        return format.width == 1280 && has_flaw("narrow-bus") ? refuse(ENOSPC) : 0;
    case VIDIOC_DQBUF:
        return dequeue(file, buffer);
    case VIDIOC_REQBUFS:
    case VIDIOC_QBUF:
    case VIDIOC_STREAMOFF:
        return 0;
    default:
        return refuse(EINVAL);
    }
}

int ioctl(int file, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    struct stat status;
    if (_IOC_TYPE(request) == 'V' && !fstat(file, &status) && status.st_ino == device_inode)
        return answer(file, request, argument);
    int (*real)(int, unsigned long, ...) = dlsym(RTLD_NEXT, "ioctl");
    return real(file, request, argument);
}

/* Lets Python list the device, by showing it a folder in place of /dev that holds a file of that name. */
void *opendir(const char *path) {
    void *(*real)(const char *) = dlsym(RTLD_NEXT, "opendir");
    return real(strcmp(path, "/dev") ? path : getenv("WEBCAM_FOLDER"));
}
