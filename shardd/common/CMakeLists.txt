hulldown_library(shard_common
    SOURCES limits.c load.c load_gauge.c redis_url.c settings.c
    USES match)

option(HULLDOWN_REDIS_TLS "Accept rediss:// if hiredis has TLS" ON)
if(HULLDOWN_REDIS_TLS)
    pkg_check_modules(redis_tls QUIET IMPORTED_TARGET GLOBAL hiredis_ssl openssl>=1.1.0)
endif()
if(TARGET PkgConfig::redis_tls)
    target_compile_definitions(shard_common PUBLIC HULLDOWN_REDIS_TLS)
else()
    message(STATUS "Building without rediss://, which needs hiredis_ssl and OpenSSL")
endif()
