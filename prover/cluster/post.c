/* A letter goes as parcels of bounded size, the first of which starts with the heading. Each rank
 * has one parcel at a time on its way to each other rank. MPI's errors end the job. */
#include "cluster/post.h"

#include "base/arena.h"

#include <stdlib.h>
#include <unistd.h>

enum { LARGEST_PARCEL = 1 << 20, TAG = 1, PAUSE_MICROSECONDS = 100 };

struct outgoing {
    struct outgoing *next;
    struct letter letter;
    size_t sent;
    bool begun;
};

struct peer {
    struct peer *next_busy;
    struct outgoing *first, *last;
    struct bytes parcel;
    MPI_Request request;
    bool receiving;
    struct letter incoming;
};

struct post {
    struct peer *peers, *busy;
    size_t peer_count;
    struct bytes parcel;
};

struct post *post_open(void)
{
    int size = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    struct post *post = reallocate(NULL, 1, sizeof *post);
    *post = (struct post){reallocate(NULL, (size_t)size, sizeof *post->peers),
                          .peer_count = (size_t)size};
    for (int rank = 0; rank < size; rank++)
        post->peers[rank] = (struct peer){.request = MPI_REQUEST_NULL};
    return post;
}

/* The analyser does not know that MPI_Test completes a request. */
// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker)

/* The send is synchronous, so that once it is complete the parcel is no longer on its way. */
static void send_parcel(struct peer *peer)
{
    struct outgoing *out = peer->first;
    size_t size = out->letter.heading.size - out->sent;
    size = size < LARGEST_PARCEL ? size : LARGEST_PARCEL;
    peer->parcel.size = 0;
    if (!out->begun)
        bytes_add(&peer->parcel, &out->letter.heading, sizeof out->letter.heading);
    if (!spool_read(&out->letter.body, out->sent, bytes_extend(&peer->parcel, size), size))
        MPI_Abort(MPI_COMM_WORLD, 2);
    out->begun = true;
    out->sent += size;
    MPI_Issend(peer->parcel.data, (int)peer->parcel.size, MPI_BYTE, out->letter.rank, TAG,
               MPI_COMM_WORLD, &peer->request);
}

void post_send(struct post *post, struct letter letter)
{
    struct peer *peer = &post->peers[letter.rank];
    struct outgoing *out = reallocate(NULL, 1, sizeof *out);
    letter.heading.size = spool_size(&letter.body);
    *out = (struct outgoing){.letter = letter};
    if (peer->first) {
        peer->last = peer->last->next = out;
        return;
    }
    peer->first = peer->last = out;
    peer->next_busy = post->busy;
    post->busy = peer;
    send_parcel(peer);
}

static void move_on(struct post *post)
{
    for (struct peer **link = &post->busy, *peer; (peer = *link);) {
        int complete = 0;
        MPI_Test(&peer->request, &complete, MPI_STATUS_IGNORE);
        struct outgoing *out = peer->first;
        if (complete && out->sent == out->letter.heading.size) {
            peer->first = out->next;
            spool_clear(&out->letter.body);
            free(out);
        }
        if (complete && peer->first)
            send_parcel(peer);
        if (peer->first)
            link = &peer->next_busy;
        else
            *link = peer->next_busy;
    }
}

bool post_receive(struct post *post, struct letter *letter)
{
    move_on(post);
    int waiting = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, TAG, MPI_COMM_WORLD, &waiting, &status);
    if (!waiting)
        return false;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    post->parcel.size = 0;
    MPI_Recv(bytes_extend(&post->parcel, (size_t)size), size, MPI_BYTE, status.MPI_SOURCE, TAG,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    struct cursor parcel = cursor_of(post->parcel);
    struct peer *peer = &post->peers[status.MPI_SOURCE];
    if (!peer->receiving) {
        peer->incoming = (struct letter){.rank = status.MPI_SOURCE};
        cursor_take(&parcel, &peer->incoming.heading, sizeof peer->incoming.heading);
    }
    spool_write(&peer->incoming.body, parcel.at, parcel.left);
    peer->receiving = spool_size(&peer->incoming.body) < peer->incoming.heading.size;
    *letter = peer->incoming;
    return !peer->receiving;
}

void post_close(struct post *post)
{
    MPI_Request barrier = MPI_REQUEST_NULL;
    for (int passed = 0; !passed; usleep(PAUSE_MICROSECONDS)) {
        for (struct letter letter; post_receive(post, &letter);)
            spool_clear(&letter.body);
        if (barrier != MPI_REQUEST_NULL)
            MPI_Test(&barrier, &passed, MPI_STATUS_IGNORE);
        else if (!post->busy)
            MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    }
    for (size_t rank = 0; rank < post->peer_count; rank++)
        bytes_clear(&post->peers[rank].parcel);
    bytes_clear(&post->parcel);
    free(post->peers);
    free(post);
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)
