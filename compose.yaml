# The volume is named after the project, which would otherwise follow the checkout's folder.
name: myfreddy

services:
  site:
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    # Requests get ten seconds to finish, and then the worker gets ten.
    stop_grace_period: 30s
    ports:
      # Only for this machine and its HTTPS proxy.
      - 127.0.0.1:8000:8000
    env_file:
      - path: .env
        required: false
    environment:
      # Seen from the container, that proxy is on another machine.
      MYFREDDY_PROXIES: ${MYFREDDY_PROXIES:-1}
    volumes:
      - data:/data

volumes:
  data:
