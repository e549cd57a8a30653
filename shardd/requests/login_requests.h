/* The login, and the downloads that may have to come before one. */
#pragma once

#include "shardd/requests/handler.h"

request_handler request_login;
request_handler request_asset;
