/* Sockets that systemd has made. */
#include "proto/transport/udp.h"
#include "tests/support/test.h"

static int receive_buffer(int fd)
{
    int bytes = 0;
    assert_int_equal(getsockopt(fd, SOL_SOCKET, SO_RCVBUF, &bytes, &(socklen_t){sizeof bytes}), 0);
    return bytes;
}

TEST(an_adopted_socket_keeps_the_buffer_that_it_was_given)
{
    struct error error;
    struct address loopback = {.ip = {[10] = 0xFF, 0xFF, 127, 0, 0, 1}};
    int fd = address_bind(&loopback, SOCK_DGRAM, &error);
    assert_int_equal(setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){12345}, sizeof(int)), 0);
    int given = receive_buffer(fd);

    struct udp_socket socket;
    udp_adopt(&socket, fd);
    assert_int_equal(receive_buffer(fd), given);
    udp_close(&socket);
}
