#include "proto/transport/udp.h"

#include <linux/sock_diag.h>
#include <string.h>
#include <unistd.h>

/* Holds a burst of logins, or a few ticks from thousands of players. The kernel may grant less. */
enum {
    SERVER_BUFFER_BYTES = 4 << 20
};

static void wrap(struct udp_socket *socket, int fd)
{
    *socket = (struct udp_socket){.fd = fd};
    socklen_t size = sizeof socket->family;
    getsockopt(fd, SOL_SOCKET, SO_DOMAIN, &socket->family, &size);
}

void udp_adopt(struct udp_socket *socket, int fd)
{
    static const struct address any_ipv4 = {.ip = {[10] = 0xFF, [11] = 0xFF}};
    struct address address = address_of_socket(fd);
    wrap(socket, fd);

    int on = 1;
    socket->has_many_addresses =
        address_is_any(&address) || memcmp(address.ip, any_ipv4.ip, IP_SIZE) == 0;
    if (socket->has_many_addresses && socket->family == AF_INET6) {
        setsockopt(socket->fd, IPPROTO_IPV6, IPV6_RECVPKTINFO, &on, sizeof on);
    } else if (socket->has_many_addresses) {
        setsockopt(socket->fd, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
    }
}

void udp_enlarge_buffers(const struct udp_socket *socket)
{
    int bytes = SERVER_BUFFER_BYTES;
    setsockopt(socket->fd, SOL_SOCKET, SO_RCVBUF, &bytes, sizeof bytes);
    setsockopt(socket->fd, SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
}

bool udp_listen(struct udp_socket *socket, const struct address *address, struct error *error)
{
    socket->fd = address_bind(address, SOCK_DGRAM, error);
    if (socket->fd < 0) {
        return false;
    }

    udp_enlarge_buffers(socket);
    udp_adopt(socket, socket->fd);
    return true;
}

bool udp_open_client(struct udp_socket *socket, struct error *error)
{
    wrap(socket, address_bind(&(struct address){0}, SOCK_DGRAM, error));
    return socket->fd >= 0;
}

void udp_close(struct udp_socket *socket)
{
    if (socket->fd >= 0) {
        close(socket->fd);
    }
    socket->fd = -1;
}

uint32_t udp_count_overflows(const struct udp_socket *socket)
{
    uint32_t figures[SK_MEMINFO_VARS] = {0};
    socklen_t size = sizeof figures;
    getsockopt(socket->fd, SOL_SOCKET, SO_MEMINFO, figures, &size);
    return figures[SK_MEMINFO_DROPS];
}

static void read_local_ip(struct msghdr *header, uint8_t ip[IP_SIZE])
{
    const struct cmsghdr *control = CMSG_FIRSTHDR(header);
    memset(ip, 0, IP_SIZE);

    if (control != NULL && control->cmsg_level == IPPROTO_IPV6) {
        memcpy(ip, CMSG_DATA(control) + offsetof(struct in6_pktinfo, ipi6_addr), IP_SIZE);
    } else if (control != NULL) {
        memcpy(ip, CMSG_DATA(control) + offsetof(struct in_pktinfo, ipi_spec_dst),
               sizeof(struct in_addr));
    }
}

static void write_local_ip(struct msghdr *header, int family, const uint8_t ip[IP_SIZE])
{
    bool ipv6 = family == AF_INET6;
    size_t size = ipv6 ? sizeof(struct in6_pktinfo) : sizeof(struct in_pktinfo);
    header->msg_controllen = CMSG_SPACE(size);
    memset(header->msg_control, 0, header->msg_controllen);

    struct cmsghdr *control = header->msg_control;
    control->cmsg_len = CMSG_LEN(size);
    control->cmsg_level = ipv6 ? IPPROTO_IPV6 : IPPROTO_IP;
    control->cmsg_type = ipv6 ? IPV6_PKTINFO : IP_PKTINFO;
    if (ipv6) {
        memcpy(CMSG_DATA(control) + offsetof(struct in6_pktinfo, ipi6_addr), ip, IP_SIZE);
    } else {
        memcpy(CMSG_DATA(control) + offsetof(struct in_pktinfo, ipi_spec_dst), ip,
               sizeof(struct in_addr));
    }
}

static struct msghdr header_for(struct udp_envelope *envelope, void *bytes, size_t size)
{
    envelope->data = (struct iovec){bytes, size};
    return (struct msghdr){
        .msg_name = &envelope->peer,
        .msg_namelen = sizeof envelope->peer,
        .msg_iov = &envelope->data,
        .msg_iovlen = 1,
        .msg_control = envelope->control,
        .msg_controllen = sizeof envelope->control,
    };
}

int udp_receive(const struct udp_socket *socket, struct udp_receiver *receiver, int64_t now_ms)
{
    for (int i = 0; i < UDP_RECEIVE_BATCH - receiver->untouched; i++) {
        receiver->headers[i].msg_hdr =
            header_for(&receiver->envelopes[i], receiver->bytes[i], MAX_DATAGRAM);
    }

    int count = recvmmsg(socket->fd, receiver->headers, UDP_RECEIVE_BATCH, MSG_DONTWAIT, NULL);
    receiver->untouched = UDP_RECEIVE_BATCH - MAX(count, 0);

    int64_t bytes = 0;
    for (int i = 0; i < count; i++) {
        struct msghdr *header = &receiver->headers[i].msg_hdr;
        struct datagram *datagram = &receiver->datagrams[i];
        datagram->route.remote = address_from_socket(header->msg_name);
        read_local_ip(header, datagram->route.local_ip);
        datagram->arrived_ms = now_ms;
        datagram->bytes = receiver->bytes[i];
        datagram->size = (header->msg_flags & MSG_TRUNC) != 0 ? 0 : receiver->headers[i].msg_len;
        bytes += receiver->headers[i].msg_len;
    }

    if (socket->traffic != NULL && count > 0) {
        socket->traffic->datagrams_in += count;
        socket->traffic->bytes_in += bytes;
    }
    return MAX(count, 0);
}

static void gather(struct sink *sink, const struct route *route, const uint8_t *bytes, size_t size)
{
    struct udp_sender *sender = CONTAINER_OF(sink, struct udp_sender, sink);
    int family = sender->socket.family;
    if (family == AF_INET && !address_is_ipv4(&route->remote)) {
        return;
    }
    if (sender->count == UDP_SEND_BATCH || sender->used + size > sizeof sender->bytes) {
        udp_flush(sender);
    }

    struct msghdr *header = &sender->headers[sender->count].msg_hdr;
    *header = header_for(&sender->envelopes[sender->count],
                         memcpy(sender->bytes + sender->used, bytes, size), size);
    header->msg_namelen = address_to_socket(&route->remote, family, header->msg_name);
    header->msg_controllen = 0;
    if (sender->socket.has_many_addresses) {
        write_local_ip(header, family, route->local_ip);
    }

    sender->count++;
    sender->used += size;
}

void udp_sender_init(struct udp_sender *sender, const struct udp_socket *socket)
{
    sender->sink.send = gather;
    sender->socket = *socket;
    sender->count = 0;
    sender->used = 0;
}

void udp_flush(struct udp_sender *sender)
{
    int unsent = 0;

    /* The call stops at a datagram that fails, which is skipped so that it costs nobody else. */
    for (int done = 0; done < sender->count;) {
        int sent = sendmmsg(sender->socket.fd, sender->headers + done,
                            (unsigned)(sender->count - done), MSG_DONTWAIT);
        done += MAX(sent, 1);
        if (sent < 1) {
            unsent++;
        }
    }

    struct udp_traffic *traffic = sender->socket.traffic;
    if (traffic != NULL && sender->count > 0) {
        traffic->datagrams_out += sender->count;
        traffic->bytes_out += (int64_t)sender->used;
    }
    if (traffic != NULL && unsent > 0) {
        traffic->unsent += unsent;
    }

    sender->count = 0;
    sender->used = 0;
}
