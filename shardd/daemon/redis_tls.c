#include "shardd/daemon/redis_tls.h"

#ifdef HULLDOWN_REDIS_TLS

#include <hiredis/hiredis.h>
#include <hiredis/hiredis_ssl.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "proto/transport/address.h"

static int note_verdict(int is_valid, X509_STORE_CTX *chain)
{
    const SSL *session = X509_STORE_CTX_get_ex_data(chain, SSL_get_ex_data_X509_STORE_CTX_idx());
    struct redis_tls *tls = SSL_get_app_data(session);
    if (!is_valid) {
        tls->rejection = X509_verify_cert_error_string(X509_STORE_CTX_get_error(chain));
    }
    return is_valid;
}

static bool load_authorities(struct redis_tls *tls, const char *path, struct error *error)
{
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    if (context == NULL || SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) != 1 ||
        (path[0] != '\0' ? SSL_CTX_load_verify_locations(context, path, NULL)
                         : SSL_CTX_set_default_verify_paths(context)) != 1) {
        SSL_CTX_free(context);
        return FAIL(error, "can't read certificates from %s",
                    path[0] != '\0' ? path : "the system");
    }

    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, note_verdict);
    tls->context = context;
    return true;
}

/* hiredis's own way to set TLS up would take a certificate for any name. */
static bool expect_host(SSL *session, char *host)
{
    SSL_set_hostflags(session, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host) == 1 ||
           (SSL_set1_host(session, host) == 1 && SSL_set_tlsext_host_name(session, host) == 1);
}

bool redis_tls_start(struct redis_tls *tls, const struct redis_url *url,
                     struct redisContext *connection, struct error *error)
{
    char host[HOST_SIZE];
    int port = 0;
    tls->rejection = NULL;
    if (!address_split(url->address, host, &port, error) ||
        (tls->context == NULL && !load_authorities(tls, url->ca_file, error))) {
        return false;
    }

    SSL *session = SSL_new(tls->context);
    bool is_ready =
        session != NULL && SSL_set_app_data(session, tls) == 1 && expect_host(session, host);

    /* An error that is left over would be taken for this connection's. */
    ERR_clear_error();
    if (!is_ready || redisInitiateSSL(connection, session) != REDIS_OK) {
        SSL_free(session);
        return FAIL(error, "Redis is not answering by TLS");
    }
    return true;
}

void redis_tls_destroy(struct redis_tls *tls)
{
    SSL_CTX_free(tls->context);
}

#else

bool redis_tls_start(struct redis_tls *tls, const struct redis_url *url,
                     struct redisContext *connection, struct error *error)
{
    (void)tls, (void)url, (void)connection;
    return FAIL(error, "this build has no TLS");
}

void redis_tls_destroy(struct redis_tls *tls)
{
    (void)tls;
}

#endif
